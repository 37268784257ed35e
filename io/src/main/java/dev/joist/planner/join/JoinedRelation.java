package dev.joist.planner.join;

import dev.joist.core.bytes.Slice;
import dev.joist.format.Format;
import dev.joist.planner.Planning;
import dev.joist.planner.Relation;
import dev.joist.planner.Sink;
import dev.joist.planner.Source;
import dev.joist.planner.Stage;
import dev.joist.scan.TextKeys;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What all joins share: their sides, and the columns that those give. */
abstract class JoinedRelation extends Stage {
  final JoinStage.Link link;
  final List<Relation> inputs;

  /** The sides as far as they are known before any rows are read. */
  final List<Side> sides;

  final JoinedColumns columns;

  JoinedRelation(Planning planning, List<Relation> inputs, JoinStage.Link link) {
    super(planning);
    this.link = link;
    this.inputs = inputs;
    List<RowKey> keys =
        KeyMatcher.keys(inputs.stream().map(Relation::schema).toList(), link.matches());
    this.sides =
        IntStream.range(0, inputs.size())
            .mapToObj(
                side ->
                    new Side(
                        side == 0 ? 0 : link.next() + side - 1,
                        new Source(side, inputs.get(side).preview(), Source.Kind.PENDING, null),
                        keys.get(side)))
            .toList();
    this.columns = new JoinedColumns(sides, link.type(), link.toCome());
  }

  @Override
  public final Schema schema() {
    return columns.schema().named(link.name());
  }

  /** The key of its first side, whose columns have the same places in its result. */
  @Override
  public final RowKey key() {
    return schema().hasWritables()
        ? sides.get(0).key()
        : JoinOutput.asText(sides.get(0).key(), schema());
  }

  @Override
  public final List<List<Slice>> examples(Storage storage) throws IOException {
    List<List<Slice>> all = new ArrayList<>();
    for (int side = 0; side < inputs.size(); side++) {
      List<List<Slice>> own = inputs.get(side).examples(storage);
      columns.from(side, schema().all()).forEach(column -> all.add(own.get(column)));
    }
    return all;
  }

  /** A join's rows have no order. */
  @Override
  protected boolean suits(Sink sink) {
    return !sink.has(Format.Trait.SORTED);
  }

  /** A watch on the keys of one job's sides. */
  final TextKeys textKeys() {
    return new TextKeys(
        planning.guesses(),
        planning.uniqueName(),
        link.matches().get(0).stream().map(match -> match.type() == null).toList());
  }

  /** The joined columns that a sink needs. */
  final BitSet sent(Sink sink) {
    return sink.needs(
        sink.has(Format.Trait.KEYED) && sink.tail().keeps(key()) ? key() : RowKey.NONE);
  }

  /** The columns of one side that give those, and its key. */
  final BitSet wanted(int side, BitSet sent) {
    BitSet wanted = sides.get(side).key().columns();
    columns.from(side, sent).forEach(wanted::set);
    return wanted;
  }
}
