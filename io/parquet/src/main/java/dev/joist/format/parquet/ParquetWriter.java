package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.FileWriters;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.RowGroup;

/**
 * Writes packed rows to one file, a batch at a time. Each row group is a chunk of the file's {@link
 * PartIndex}, and the page indexes and the footer are its trailer.
 */
final class ParquetWriter implements FileWriters.Writer {
  private static final int BATCH_ROWS = 512;
  private static final int BATCH_BYTES = 128 << 10;

  private final String name;
  private final ParquetWriters plan;
  private final RowGroupSize groupSize;
  private final PageEncoder encoder;
  private final List<ChunkWriter> chunks = new ArrayList<>();
  private final List<Shredder> columns = new ArrayList<>();
  private final FileTail tail;
  private final IndexedOutput out;
  private final Buffers buffers = new Buffers(Buffers.Pool.WRITERS);
  private final Spill spill = new Spill();
  private final ByteSink batch = buffers.take();
  private final int[] starts = new int[BATCH_ROWS];
  private final Slice view = new Slice();
  private final ByteSink groupKey = new ByteSink();
  private final ByteSink lastKey = new ByteSink();
  private final boolean keyed;
  private int batchRows;
  private int groupRows;
  private long groupBytes;
  private long decodedBytes;

  ParquetWriter(Storage storage, Path path, ParquetWriters plan, RowGroupSize groupSize)
      throws IOException {
    FileSchema schema = ParquetSchemas.of(plan.columns());
    this.name = path.getName();
    this.plan = plan;
    this.groupSize = groupSize;
    this.keyed = groupSize == RowGroupSize.FOR_LOOKUPS;
    this.tail = new FileTail(schema, plan.notes());
    this.out = new IndexedOutput(storage.create(path));
    this.encoder = new PageEncoder(plan.codec(), buffers);
    long share = RowGroupSize.heldLimit() / Math.max(1, schema.leaves().size());
    schema
        .leaves()
        .forEach(leaf -> chunks.add(new ChunkWriter(leaf, encoder, buffers, spill, share)));
    Entries shared = new Entries();
    for (int i = 0; i < plan.columns().size(); i++) {
      columns.add(new Shredder(plan.columns().get(i), schema.nodes().get(i), chunks, shared));
    }
    out.write(ParquetFormat.MAGIC.getBytes(UTF_8));
    out.endEntry(0, new Slice());
  }

  @Override
  public void add(KeyedRecord record) throws IOException {
    if (keyed) {
      lastKey.clear();
      lastKey.write(record.key(view));
      if (groupRows + batchRows == 0) {
        groupKey.write(view);
      }
    }
    starts[batchRows++] = batch.size();
    batch.write(record.value(view));
    if (batchRows == BATCH_ROWS || batch.size() >= BATCH_BYTES) {
      endBatch();
    }
  }

  private void endBatch() throws IOException {
    byte[] rows = batch.reserve(LittleEndian.SLACK);
    for (Shredder column : columns) {
      column.write(rows, starts, batchRows);
    }
    groupRows += batchRows;
    groupBytes += batch.size();
    batchRows = 0;
    batch.clear();
    long held = 0;
    long inPages = 0;
    for (ChunkWriter chunk : chunks) {
      held += chunk.pageBytes() + chunk.dictionaryBytes();
      inPages += chunk.pageBytes();
    }
    if (groupSize.isFull(groupRows, chunks.size(), groupBytes, held)) {
      endGroup();
    } else if (held >= RowGroupSize.heldLimit() && inPages >= RowGroupSize.heldLimit() / 2) {
      for (ChunkWriter chunk : chunks) {
        chunk.spillPages();
      }
    }
  }

  private void endGroup() throws IOException {
    long start = out.position();
    RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(start);
    for (ChunkWriter chunk : chunks) {
      ChunkWriter.Written written = chunk.writeTo(out, out.position());
      group.addToColumns(tail.index(written.metadata(), written.bounds(), written.pages()));
      group.total_byte_size += written.metadata().total_uncompressed_size;
    }
    spill.close();
    plan.order().forEach(sorted -> group.addToSorting_columns(sorted.stored()));
    tail.add(group.setTotal_compressed_size(out.position() - start));
    decodedBytes += groupRows * RowGroupInfo.rowBytes(group);
    out.endEntry(groupRows, groupKey.slice());
    groupKey.clear();
    groupRows = 0;
    groupBytes = 0;
  }

  @Override
  public FileWriters.Written finish() throws IOException {
    if (batchRows > 0) {
      endBatch();
    }
    if (groupRows > 0) {
      endGroup();
    }
    tail.writeTo(out, out.position());
    out.endEntry(0, new Slice());
    out.close();
    return out.written(name, decodedBytes, lastKey.slice());
  }

  @Override
  public void close() throws IOException {
    buffers.release();
    encoder.close();
    try (spill) {
      out.close();
    }
  }
}
