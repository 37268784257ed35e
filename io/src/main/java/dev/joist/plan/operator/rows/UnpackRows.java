package dev.joist.plan.operator.rows;

import static java.util.Objects.requireNonNull;

import dev.joist.UsageException;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockCursor;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.Packed;
import dev.joist.core.step.BackdatingFn;
import dev.joist.core.step.HoldWatermark;
import dev.joist.core.step.Step;
import dev.joist.format.packed.PackedRows;
import dev.joist.schema.Column;
import dev.joist.schema.EventTime;
import dev.joist.schema.Schema;
import dev.joist.source.infer.Guesses;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.View;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionView;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** Turns blocks of packed rows into Beam's rows, once the job's guesses have proved right. */
public final class UnpackRows extends PTransform<PCollection<Block>, PCollection<Row>> {
  private final Schema schema;
  private final Guesses.@Nullable Check checks;

  /** The rows have this schema. The checks are null if nothing was guessed. */
  public UnpackRows(Schema schema, Guesses.@Nullable Check checks) {
    this.schema = schema;
    this.checks = checks;
  }

  /** The Beam schema of the rows. */
  public static org.apache.beam.sdk.schemas.Schema fieldsOf(Schema schema) {
    List<Column> shown =
        schema.columns().stream().filter(column -> !EventTime.isHidden(column)).toList();
    List<String> names = shown.stream().map(Column::name).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new UsageException(
          schema.name() + " has two columns of one name; rename one with select");
    }
    return BeamTypes.schemaOf(names, shown.stream().map(Column::type).toList());
  }

  @Override
  public PCollection<Row> expand(PCollection<Block> blocks) {
    var fields = fieldsOf(schema);
    ParDo.SingleOutput<Block, Row> unpack = ParDo.of(new UnpackFn(schema, fields));
    return (EventTime.columns(schema).isEmpty() ? blocks : HoldWatermark.untilLast(blocks))
        .apply("Unpack", checks == null ? unpack : unpack.withSideInputs(verified(blocks, checks)))
        .setRowSchema(fields);
  }

  /** No row leaves before this side input is there. */
  private static PCollectionView<Iterable<Integer>> verified(
      PCollection<Block> blocks, Guesses.Check checks) {
    return blocks
        .apply(
            "Tallies",
            Step.<Block, KV<Integer, Block>>of(
                (block, out) -> {
                  if (block.tally() != null) {
                    out.accept(KV.of(0, block));
                  }
                }))
        .setCoder(KvCoder.of(VarIntCoder.of(), blocks.getCoder()))
        .apply("Gather tallies", GroupByKey.create())
        .apply(
            "Check",
            Step.<KV<Integer, Iterable<Block>>, Integer>of(
                (all, out) -> {
                  Tally tally = new Tally();
                  all.getValue().forEach(block -> tally.addAll(requireNonNull(block.tally())));
                  checks.verify(tally);
                  out.accept(0);
                }))
        .setCoder(VarIntCoder.of())
        .apply("Checked", View.asIterable());
  }

  private static final class UnpackFn extends BackdatingFn<Block, Row> {
    private final Schema schema;
    private final org.apache.beam.sdk.schemas.Schema fields;

    UnpackFn(Schema schema, org.apache.beam.sdk.schemas.Schema fields) {
      this.schema = schema;
      this.fields = fields;
    }

    @ProcessElement
    public void unpack(@Element Block block, OutputReceiver<Row> out) throws IOException {
      var parser = PackedRows.INSTANCE.parser(schema.columns());
      List<Missing> missing =
          schema.all().stream().mapToObj(i -> schema.columns().get(i).missingAt(i)).toList();
      BitSet times = EventTime.columns(schema);
      BlockCursor.feed(
          List.of(block),
          record -> {
            var row = parser.apply(record.value(new Slice()));
            List<@Nullable Object> values = new ArrayList<>();
            for (int i = times.nextClearBit(0); i < missing.size(); i = times.nextClearBit(i + 1)) {
              values.add(
                  BeamValues.unpack(
                      schema.columns().get(i).type(),
                      fields.getField(values.size()).getType(),
                      missing.get(i).test(row) ? null : row.value(i)));
            }
            int time = times.nextSetBit(0);
            while (time >= 0 && row.isNull(time)) {
              time = times.nextSetBit(time + 1);
            }
            out.outputWithTimestamp(
                Row.withSchema(fields).attachValues(values),
                time < 0
                    ? GlobalWindow.INSTANCE.maxTimestamp()
                    : org.joda.time.Instant.ofEpochMilli(Packed.getLong(row.value(time))));
          });
    }
  }
}
