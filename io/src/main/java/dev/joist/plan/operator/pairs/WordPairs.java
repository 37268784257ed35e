package dev.joist.plan.operator.pairs;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.block.Memory;
import dev.joist.core.planning.RangeRules;
import dev.joist.core.sort.RecordOrder;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.plan.binding.Plan;
import dev.joist.plan.binding.PlanBinder;
import dev.joist.plan.logical.Node;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Shuffle;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.Source;
import dev.joist.plan.physical.Stage;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.writable.TextPair;
import dev.joist.writable.WritableType;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;

/**
 * The counts of neighbouring words within a line.
 *
 * @param maxWords how many words of each line are looked at
 */
public record WordPairs(Plan input, int maxWords) implements Plan.Unary {
  @Override
  public List<String> references(int input, List<String> later) {
    return List.of();
  }

  @Override
  public Node bind(PlanBinder binder) throws IOException {
    Node lines = binder.bind(input);
    WritableType values =
        lines.schema().hasWritables() ? lines.schema().columns().get(1).stored() : null;
    if (values != null && !values.isPresent()) {
      throw new BadDataException(
          mark("%s: the words of its values need the class %s; give its jar with --classpath")
              .formatted(lines.schema().name(), values.className()));
    }
    return lines.then(new Bound(lines.schema(), maxWords));
  }

  private record Bound(Schema text, int maxWords) implements Stage {
    @Override
    public String describe() {
      return "Count pairs of words";
    }

    @Override
    public List<BitSet> needs(Sink sink) {
      return List.of(text.all());
    }

    @Override
    public Schema schema() {
      return Schema.ofRecords(
          "the counts",
          Formats.named("kv"),
          WritableType.of(TextPair.class.getName()),
          WritableType.ofLong());
    }

    @Override
    public Job job(Planning planning, List<Source> inputs, Sink sink) throws IOException {
      RowKey key = RowKey.of(schema(), List.of(KeyColumn.of("key")));
      boolean textPairs = sink.output().isHadoopOrder(key);
      if (sink.has(Format.Trait.SORTED) && !textPairs) {
        throw new UsageException(
            mark(
                "a MapFile of pairs is in TextPair's order; leave out --key-class, --value and --select"));
      }
      // As text, pairs are not quite in the order of any key type, so the manifest promises none.
      RowFormat format = sink.rows(key, textPairs ? Partitioning.RANGE : Partitioning.NONE);
      Schema lines = text;
      int words = maxWords;
      return Shuffle.of(
              planning,
              "counted",
              inputs.get(0),
              () -> new LineKeyer(lines, words),
              RecordOrder.BYTES,
              out -> PairSplitter.counting(words, Memory.bufferBytes(), out))
          .then(
              planning.resultEncoder(schema(), schema().all(), sink, format).after(PairTotals::new))
          .explain("pairs are counted before the shuffle, and the counts added up after it")
          .ranges(RangeRules.Cuts.BETWEEN_KEYS, format);
    }
  }
}
