package dev.joist.writable;

import static dev.joist.writable.Writables.serialize;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyOrder;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.MapWritable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.junit.jupiter.api.Test;

class UserTypeTest {
  private static final AtomicBoolean INITIALIZED = new AtomicBoolean();

  static final class NotWritable {
    static {
      INITIALIZED.set(true);
    }
  }

  /** Descends, by compareTo alone, and has no hashCode. */
  static class Countdown implements WritableComparable<Countdown> {
    int value;

    Countdown with(int value) {
      this.value = value;
      return this;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeInt(value);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      value = in.readInt();
    }

    @Override
    public int compareTo(Countdown other) {
      return Integer.compare(other.value, value);
    }
  }

  /** Ascends, by a registered comparator that keeps instances and so is not thread-safe. */
  static final class Registered extends Countdown {
    static {
      WritableComparator.define(
          Registered.class,
          new WritableComparator(Registered.class, true) {
            @Override
            @SuppressWarnings("rawtypes")
            public int compare(WritableComparable left, WritableComparable right) {
              return Integer.compare(((Countdown) left).value, ((Countdown) right).value);
            }
          });
    }
  }

  private static int compare(KeyOrder order, int left, int right) {
    Slice a = serialize(new Countdown().with(left));
    Slice b = serialize(new Countdown().with(right));
    return order.compare(a.array(), a.start(), a.length(), b.array(), b.start(), b.length());
  }

  @Test
  void aClassWithNoComparatorIsOrderedByCompareToOnWorkersToo() {
    KeyOrder order = SerializableUtils.clone(WritableType.of(Countdown.class.getName()).order());
    assertThat(compare(order, 1, 2)).isPositive();
  }

  @Test
  void aRegisteredComparatorWinsAndIsSafeAcrossThreads() {
    KeyOrder order = WritableType.of(Registered.class.getName()).order();
    assertThat(IntStream.range(0, 50_000).parallel().map(i -> compare(order, i, i + 1)).max())
        .hasValue(-1);
  }

  @Test
  void aClassWithoutHashCodeCannotBeBucketed() {
    WritableType type = WritableType.of(Countdown.class.getName());
    assertThatThrownBy(() -> type.hash(serialize(new Countdown())))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("no hashCode");
  }

  @Test
  void aClassWithoutValueOfOrAnOrderSaysSo() {
    WritableType type = WritableType.of(MapWritable.class.getName());
    assertThatThrownBy(type::order).hasMessageContaining("MapWritable has no order");
    assertThatThrownBy(() -> type.fromText(Slice.of("{}"), new ByteSink()))
        .hasMessageContaining("valueOf(String)");
  }

  @Test
  void anAbsentClassPrintsAsHexAndIsNamedWhereItIsNeeded() {
    WritableType gone = WritableType.of("com.example.Gone");
    Slice bytes = Slice.of(new byte[] {1, -1});
    assertThat(gone.isPresent()).isFalse();
    assertThat(gone.text(bytes, new ByteSink())).hasToString("01 ff");
    assertThatThrownBy(() -> gone.toKey(bytes, new ByteSink()))
        .isInstanceOf(BadDataException.class)
        .hasMessageContainingAll("com.example.Gone", "classpath");
  }

  @Test
  void aClassThatIsNoUsableWritableNeverRuns() {
    assertThat(WritableType.of(NotWritable.class.getName()).isPresent()).isFalse();
    assertThat(WritableType.of(ArrayWritable.class.getName()).isPresent()).isFalse();
    assertThat(INITIALIZED).isFalse();
  }

  @Test
  void textPairsComparatorRefusesAWrongLength() {
    KeyOrder order = WritableType.of(TextPair.class.getName()).order();
    byte[] bad = {100, 'a', 0};
    assertThatThrownBy(() -> order.compare(bad, 0, 3, bad, 0, 3))
        .isInstanceOf(BadDataException.class);
  }
}
