package dev.joist.plan.operator.sort;

import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.TotalOrder;
import dev.joist.plan.physical.ArrangingStage;
import dev.joist.plan.physical.Job;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Sink;
import dev.joist.plan.physical.SortedWrite;
import dev.joist.plan.physical.Source;
import dev.joist.schema.RowKey;
import java.io.IOException;
import java.util.List;

/** Keeps the first rows of its input. */
final class LimitStage extends ArrangingStage implements TotalOrder.Limit {
  private final RowKey key;
  private final long limit;

  LimitStage(Node input, long limit) {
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
