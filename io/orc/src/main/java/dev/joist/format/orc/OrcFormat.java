package dev.joist.format.orc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.joist.codec.Codec;
import dev.joist.format.Dialect;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.Layout;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowFormat;
import dev.joist.format.StoredKey;
import dev.joist.options.ReadOptions;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The ORC format. This class uses none of ORC's. */
public enum OrcFormat implements Format {
  ORC;

  /** The postscript's last field, with its tag and its length. No UTF-8 text has these bytes. */
  private static final String CLOSING_MAGIC = "\202\364\003\003ORC";

  /** A postscript, and the byte that gives its length. */
  static final int MAX_POSTSCRIPT = 256;

  /** Announces this format. */
  public static final class Registrar implements FormatRegistrar {
    @Override
    public List<Format> formats() {
      return List.of(ORC);
    }
  }

  @Override
  public String word() {
    return "orc";
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TYPED || trait == Trait.NUMBERS_ROWS;
  }

  @Override
  public List<String> extensions() {
    return List.of(".orc");
  }

  /** Text may well start with the same three letters, so the file's end must agree. */
  @Override
  public boolean recognises(Storage storage, FileStatus file, byte[] head) throws IOException {
    if (!new String(head, ISO_8859_1).startsWith("ORC")) {
      return false;
    }
    try (FSDataInputStream in = storage.open(file.getPath())) {
      in.seek(Math.max(0, file.getLen() - MAX_POSTSCRIPT));
      return new String(in.readNBytes(MAX_POSTSCRIPT), ISO_8859_1).contains(CLOSING_MAGIC);
    }
  }

  @Override
  public OpenedFile open(Storage storage, Path file, long length, ReadRequest request)
      throws IOException {
    return StripedFile.open(storage, file, length, tail -> List.of());
  }

  @Override
  public OpenedFile openPart(
      Storage storage, Path file, long length, Layout layout, ReadOptions options)
      throws IOException {
    return StripedFile.open(storage, file, length, OrcFileTail::checksums);
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("--codec");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    Codec codec = requireNonNullElse(options.codec(), Codec.SNAPPY);
    OrcWriters files = OrcWriters.of(projection.columns(), codec);
    List<Column> columns = files.columns();
    return (key, partitioning) ->
        new RowFormat(
            StoredKey.of(key, partitioning, projection.sources(), columns)
                .layout(ORC, Dialect.CSV, codec, false, true, columns),
            files,
            () -> new OrcEncoder(files.schema(), projection));
  }
}
