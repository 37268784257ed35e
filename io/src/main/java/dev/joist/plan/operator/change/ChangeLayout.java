package dev.joist.plan.operator.change;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import java.io.Serializable;

/**
 * The order of a merge's records, which ranks those of a key and says what each is.
 *
 * <pre>
 * order:   rank | input, an int | position, a long | absent | filled | kind, a byte
 * rank:    00 for none, or 01 and the encoded values of --order
 *          or, for a version in a history: 00 | FROM | TO | the length of FROM, an int
 *          where each is a rank too, except that a missing TO is FF, so the open version is last
 * absent:  a bit for each column that a change does not have
 * filled:  a bit for each column that may have a value which a later change must not quietly erase
 * </pre>
 *
 * The input and the position differ for any two records, so what follows them ranks nothing.
 *
 * @param setBytes the size of each of the two sets; 0 if an absent column is simply null
 */
record ChangeLayout(int setBytes) implements Serializable {
  static final int UNRANKED = 0;
  static final int RANKED = 1;
  static final int OPEN = 0xFF;

  /** What a record is. */
  enum Kind {
    BASE('b'),
    UPSERT('u'),
    DELETE('d');

    private final byte mark;

    Kind(char mark) {
      this.mark = (byte) mark;
    }

    /** Ends a record's sort key. */
    void end(ByteSink sortKey) {
      sortKey.write(mark);
    }

    boolean isOf(KeyedRecord record) {
      return record.keyArray()[record.keyStart() + record.sortLength() - 1] == mark;
    }
  }

  /** The layout whose sets hold so many columns. */
  static ChangeLayout forColumns(int columns) {
    return new ChangeLayout((columns + Byte.SIZE - 1) / Byte.SIZE);
  }

  /** Puts a column into the set that starts at {@code at}. */
  static void add(byte[] array, int at, int column) {
    array[at + column / Byte.SIZE] |= (byte) (1 << column % Byte.SIZE);
  }

  /** Whether a column is in the set that starts at {@code at}. */
  static boolean contains(byte[] array, int at, int column) {
    return (array[at + column / Byte.SIZE] & 1 << column % Byte.SIZE) != 0;
  }

  /** Where in a record's key array the set of filled columns starts. */
  int filledAt(KeyedRecord record) {
    return record.keyStart() + record.sortLength() - 1 - setBytes;
  }

  /** Likewise, the set of absent ones. */
  int absentAt(KeyedRecord record) {
    return filledAt(record) - setBytes;
  }

  private int inputAt(KeyedRecord record) {
    return absentAt(record) - Long.BYTES - Integer.BYTES;
  }

  Slice rank(KeyedRecord record, Slice into) {
    int start = record.keyStart() + record.keyLength();
    return into.set(record.keyArray(), start, inputAt(record) - start);
  }

  /** The rank of a version's FROM. */
  Slice from(KeyedRecord version, Slice into) {
    rank(version, into);
    return into.set(
        into.array(), into.start() + 1, Words.getInt(into.array(), into.end() - Integer.BYTES));
  }

  /** The rank of a version's TO, which is one byte only if it is open. */
  Slice to(KeyedRecord version, Slice into) {
    int start = from(version, into).end();
    return into.set(into.array(), start, inputAt(version) - Integer.BYTES - start);
  }

  /** The number of a record's input, which is 0 for the base. */
  int input(KeyedRecord record) {
    return Words.getInt(record.keyArray(), inputAt(record));
  }
}
