package dev.joist.core.operator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.sort.RecordOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Frames over groups of many pages, in memory and on disk, against a scan of each frame. */
class WindowsTest {
  private static final int[] GROUP_SIZES = {700, 1, 3, 300};
  private static final byte[] ROW = new byte[1500];
  private static final int UNBOUNDED = 10_000;

  @ParameterizedTest
  @CsvSource({
    "-6, 0",
    "-250, 200",
    "3, 120",
    "-130, -2",
    "-10000, 100",
    "-5, 10000",
    "-10000, 10000"
  })
  void aFrameHoldsItsRowsWhereverTheyWait(int from, int to) throws IOException {
    Frame frame =
        new Frame(
            from == -UNBOUNDED ? Frame.Edge.FIRST : new Frame.Rows(from),
            to == UNBOUNDED ? Frame.Edge.LAST : new Frame.Rows(to));
    Windows windows =
        new Windows(
            List.of(
                new Windows.Framed(new ExactSum(ExactSum.Result.SUM, ColumnType.LONG), frame),
                new Windows.Framed(Total.Least.INSTANCE, frame),
                new Windows.Shift(from),
                new Windows.Shift(to)),
            RecordOrder.BYTES);
    Random random = new Random(from);
    List<long[]> groups =
        IntStream.of(GROUP_SIZES).mapToObj(size -> random.longs(size, 0, 1000).toArray()).toList();
    List<String> expected = new ArrayList<>();
    for (long[] values : groups) {
      for (int row = 0; row < values.length; row++) {
        LongSummaryStatistics inside = between(values, row + from, row + to).summaryStatistics();
        expected.add(
            (inside.getCount() == 0 ? ",," : inside.getSum() + "," + inside.getMin() + ",")
                + at(values, row + from)
                + ","
                + at(values, row + to));
      }
    }
    assertThat(run(windows, 0, groups)).isEqualTo(expected);
    assertThat(run(windows, 600_000, groups)).isEqualTo(expected);
  }

  private static LongStream between(long[] values, int first, int last) {
    return IntStream.rangeClosed(Math.max(0, first), Math.min(values.length - 1, last))
        .mapToLong(row -> values[row]);
  }

  private static String at(long[] values, int row) {
    return row < 0 || row >= values.length ? "" : Long.toString(values[row]);
  }

  private static List<String> run(Windows windows, long budget, List<long[]> groups)
      throws IOException {
    List<String> results = new ArrayList<>();
    PackedRow row = new PackedRow(Collections.nCopies(4, ColumnType.LONG));
    Windows.Output out =
        (keyed, own, added) ->
            results.add(
                IntStream.range(0, 4)
                    .mapToObj(column -> row.set(added).text(column).toString())
                    .collect(joining(",")));
    try (Windows.Run run = windows.into(budget, out)) {
      for (int group = 0; group < groups.size(); group++) {
        for (int position = 0; position < groups.get(group).length; position++) {
          run.add(record(group, position, groups.get(group)[position]));
        }
      }
      run.flush();
    }
    return results;
  }

  private static KeyedRecord record(int group, long position, long value) {
    ByteSink key = new ByteSink();
    key.write(group);
    key.writeLong(position);
    ByteSink own = new ByteSink();
    Packed.writeField(value, own);
    ByteSink fields = new ByteSink();
    Packed.writeField(Slice.of(ROW), fields);
    ByteSink state = new ByteSink();
    ExactSum.writeTerm(new ExactNumber().set(value, 0), state);
    Packed.writeField(state.slice(), fields);
    state.clear();
    state.writeLong(value);
    state.writeLong(position);
    Total.Least.endState(new Packed.Fields().reset(own.slice()).next(), state);
    Packed.writeField(state.slice(), fields);
    fields.write(own.slice());
    fields.write(own.slice());
    return new KeyedRecord().setKey(key, 1).setValue(fields.slice());
  }
}
