package dev.joist.plan.operator.pack;

import dev.joist.BadDataException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Formats;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.options.WriteOptions;
import dev.joist.plan.logical.Node;
import dev.joist.plan.physical.CopyStage;
import dev.joist.plan.physical.Fragment;
import dev.joist.plan.physical.OutputJob;
import dev.joist.plan.physical.Planning;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.Staging;
import dev.joist.sink.UnpackedOutput;
import dev.joist.writable.SequenceRow;
import dev.joist.writable.WritableRow;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Writes the records of a pack as the files of a new folder. */
public final class Unpacking {
  private Unpacking() {}

  public static Fragment<OutputJob> fragment(
      Planning planning, Node rows, Staging staging, String name) throws IOException {
    Schema schema = rows.schema();
    RowEncoder.Factory files = files(bytesOf(schema, 0), bytesOf(schema, 1));
    RowFormat records =
        Formats.named("seq")
            .plan(WriteOptions.DEFAULT.withCodec(Codec.NONE), schema, Projection.all(schema))
            .rows(RowKey.NONE, Partitioning.NONE);
    RowFormat format = new RowFormat(records.layout(), records.files(), files);
    return new Fragment<>(
        planning,
        rows,
        List.of(rows),
        List.of(schema.all()),
        inputs ->
            new OutputJob(
                CopyStage.job(planning, inputs.get(0), format),
                new UnpackedOutput(staging, format),
                name + " (files)"));
  }

  /** The type whose text is a column's content. */
  private static WritableType bytesOf(Schema schema, int column) {
    WritableType stored = schema.hasWritables() ? schema.columns().get(column).stored() : null;
    if (stored == null
        || !Set.of(WritableType.ofText().className(), WritableType.ofBytes().className())
            .contains(stored.className())) {
      throw new BadDataException(
          "%s is not a pack: it holds %s where a SequenceFile's Text or BytesWritable should be"
              .formatted(schema.name(), stored == null ? "a table" : stored.className()));
    }
    return stored.withBytesAsText();
  }

  private static RowEncoder.Factory files(WritableType names, WritableType contents) {
    return () -> {
      SequenceRow file = new SequenceRow(names, contents);
      ByteSink out = new ByteSink();
      return row -> {
        file.set(((WritableRow) row).serialized(0), ((WritableRow) row).serialized(1));
        out.clear();
        UnpackedOutput.payload(file.text(0), file.text(1), out);
        return out.slice();
      };
    };
  }
}
