package dev.joist.core.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.core.bytes.Slice;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillingDequeTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 100_000, Long.MAX_VALUE})
  void behavesAsADequeInMemory(long budget) throws IOException {
    Random random = new Random(budget);
    Deque<byte[]> expected = new ArrayDeque<>();
    try (SpillingDeque deque = new SpillingDeque(budget)) {
      for (int step = 0; step < 24_000; step++) {
        boolean growing = step / 4_000 % 2 == 0;
        if (expected.isEmpty() || random.nextInt(10) < (growing ? 8 : 2)) {
          byte[] entry = new byte[random.nextInt(random.nextInt(500) == 0 ? 100_000 : 400)];
          random.nextBytes(entry);
          expected.addLast(entry);
          deque.addLast(Slice.of(entry));
        } else if (random.nextBoolean()) {
          assertThat(deque.first().toArray()).isEqualTo(expected.removeFirst());
          deque.removeFirst();
        } else {
          assertThat(deque.last().toArray()).isEqualTo(expected.removeLast());
          deque.removeLast();
        }
        assertThat(deque.isEmpty()).isEqualTo(expected.isEmpty());
      }
    }
  }
}
