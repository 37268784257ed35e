package dev.joist.plan.operator.pairs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.RecordSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PairSplitterTest {
  private static List<Long> shuffledCounts(long budget) throws IOException {
    List<Long> counts = new ArrayList<>();
    RecordSink counter =
        PairSplitter.counting(
            Integer.MAX_VALUE,
            budget,
            record -> {
              Slice count = record.value(new Slice());
              counts.add(Packed.getLong(new Packed.Fields().reset(count).next()));
            });
    for (int i = 0; i < 10_000; i++) {
      counter.add(new KeyedRecord().setValue(Slice.of("word " + i % 5_000)));
    }
    counter.flush();
    return counts;
  }

  @Test
  void shufflesEachPairOnceIfMemoryAllows() throws IOException {
    assertThat(shuffledCounts(1 << 20)).hasSize(5_000).containsOnly(2L);
  }

  @Test
  void losesNoCountWhenItsTableFills() throws IOException {
    assertThat(shuffledCounts(64 << 10)).hasSize(10_000).containsOnly(1L);
  }
}
