package dev.joist.source.step;

import dev.joist.core.bytes.Slice;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Shows columns in other places.
 *
 * @param places for each column, its place before this step; -1 for one that is null in every row
 */
public record Rearrange(List<Integer> places) implements RowStep {
  public Rearrange {
    places = List.copyOf(places);
  }

  /** Rows that hold only some of {@code width} columns, as rows of all of them. */
  public static Rearrange spreading(BitSet held, int width) {
    List<Integer> places = new ArrayList<>();
    for (int column = 0, next = 0; column < width; column++) {
      places.add(held.get(column) ? next++ : -1);
    }
    return new Rearrange(places);
  }

  @Override
  public BitSet needs(BitSet required) {
    BitSet needed = new BitSet();
    required.stream().map(places::get).filter(place -> place >= 0).forEach(needed::set);
    return needed;
  }

  @Override
  public int sourceOf(int column) {
    return column < places.size() ? places.get(column) : -1;
  }

  @Override
  public boolean canFail() {
    return false;
  }

  @Override
  public Worker start() {
    return new View(places.stream().mapToInt(Integer::intValue).toArray());
  }

  private static final class View extends RowView {
    private final int[] from;
    private final Slice nothing = new Slice();

    View(int[] from) {
      this.from = from;
    }

    @Override
    protected int sourceOf(int column) {
      return from[column];
    }

    @Override
    public Slice text(int column) {
      return from[column] < 0 ? nothing : input().text(from[column]);
    }

    @Override
    public boolean isAbsent(int column) {
      return from[column] < 0 || input().isAbsent(from[column]);
    }

    @Override
    public boolean isNull(int column) {
      return from[column] < 0 || input().isNull(from[column]);
    }

    @Override
    public Slice value(int column) {
      return from[column] < 0 ? nothing : input().value(from[column]);
    }
  }
}
