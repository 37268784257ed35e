package dev.joist.planner.sort;

import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Ordering;
import dev.joist.planner.ArrangingStage;
import dev.joist.planner.Job;
import dev.joist.planner.Planning;
import dev.joist.planner.Sink;
import dev.joist.planner.SortedWrite;
import dev.joist.planner.Source;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.List;

/** Keeps the first rows of its input. */
public final class LimitStage extends ArrangingStage implements Ordering.Limit {
  private final RowKey key;
  private final long limit;

  public LimitStage(Node input, long limit) {
    super(input.schema());
    this.key = input.key();
    this.limit = limit;
  }

  @Override
  public long limit() {
    return limit;
  }

  @Override
  public String describe() {
    return "Limit " + limit;
  }

  @Override
  public double rows(List<Double> inputs) {
    return Math.min((double) limit, inputs.get(0));
  }

  @Override
  public RowKey key() {
    return key;
  }

  @Override
  protected RowKey uses() {
    return RowKey.NONE;
  }

  @Override
  protected boolean picksRows() {
    return true;
  }

  @Override
  protected Job arrange(Planning planning, Source source, Sink sink) throws IOException {
    return new SortedWrite(planning, source.narrowed(sink.uses(RowKey.NONE)), RowKey.NONE, sink)
        .top(limit);
  }
}
