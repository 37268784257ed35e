package dev.joist.iceberg;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyHash;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/**
 * For each deleted key, the last commit that deleted it. Past its first megabytes it lies in mapped
 * temporary files, so the heap does not limit it. Once it is filled, threads may share it.
 *
 * <pre>
 * slot:   the hash's top 20 bits | the entry's page + 1, in 18 | its offset, in 26; or 0 if free
 * entry:  the sequence number, 8 bytes | the key's length, 4 | the key
 * </pre>
 */
final class DeletedKeys {
  /** What {@link #latest} gives for a key that was never deleted. */
  static final long NEVER = -1;

  private static final int HEAP_BYTES = 2 << 20;
  private static final int OFFSET_BITS = 26;
  private static final int ADDRESS_BITS = 44;
  private static final int PAGE_BYTES = 1 << OFFSET_BITS;
  private static final int FIRST_PAGE_BYTES = 1 << 10;
  private static final int SLOTS_PER_PAGE = PAGE_BYTES / Long.BYTES;
  private static final int HEADER_BYTES = Long.BYTES + Integer.BYTES;

  private final List<ByteBuffer> slots = new ArrayList<>();
  private final List<ByteBuffer> pages = new ArrayList<>();
  private final long mask;
  private long room;
  private long allocated;

  /** A table for at most so many keys. */
  DeletedKeys(long keys) throws IOException {
    room = keys;
    long count = Long.highestOneBit(Math.max(1, keys + keys / 2)) * 2;
    mask = count - 1;
    for (long left = count; left > 0; left -= SLOTS_PER_PAGE) {
      slots.add(allocate((int) Math.min(left, SLOTS_PER_PAGE) * Long.BYTES));
    }
  }

  private ByteBuffer allocate(int bytes) throws IOException {
    allocated += bytes;
    if (allocated <= HEAP_BYTES) {
      return ByteBuffer.allocate(bytes);
    }
    // The mapping outlives the file's name and its channel, and ends with the buffer.
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("joist-deletes-", ""), READ, WRITE, DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, bytes);
    }
  }

  void add(Slice key, long sequence) throws IOException {
    long hash = hash(key);
    long place = find(key, hash);
    long slot = slot(place);
    if (slot != 0) {
      page(slot).putLong(offset(slot), Math.max(sequence, page(slot).getLong(offset(slot))));
      return;
    }
    if (--room < 0) {
      throw new BadDataException("a delete file has more rows than its table's metadata says");
    }
    ByteBuffer page = pageWithRoom(HEADER_BYTES + key.length());
    long address = (long) pages.size() << OFFSET_BITS | page.position();
    page.putLong(sequence).putInt(key.length()).put(key.array(), key.start(), key.length());
    slots
        .get((int) (place / SLOTS_PER_PAGE))
        .putLong(
            (int) (place % SLOTS_PER_PAGE) * Long.BYTES,
            hash >>> ADDRESS_BITS << ADDRESS_BITS | address);
  }

  private ByteBuffer pageWithRoom(int bytes) throws IOException {
    ByteBuffer last = pages.isEmpty() ? null : pages.get(pages.size() - 1);
    if (last == null || last.remaining() < bytes) {
      long usual = last == null ? FIRST_PAGE_BYTES : Math.min(PAGE_BYTES, 2L * last.capacity());
      last = allocate(Math.max(bytes, (int) usual));
      pages.add(last);
    }
    return last;
  }

  /** The highest sequence number with which a key was added, or {@link #NEVER}. */
  long latest(Slice key) {
    long slot = slot(find(key, hash(key)));
    return slot == 0 ? NEVER : page(slot).getLong(offset(slot));
  }

  private static long hash(Slice key) {
    return KeyHash.of(key.array(), key.start(), key.length());
  }

  /** The place of a key's slot, or of the free one that it would take. */
  private long find(Slice key, long hash) {
    for (long place = hash & mask; ; place = (place + 1) & mask) {
      long slot = slot(place);
      if (slot == 0 || ((slot ^ hash) >>> ADDRESS_BITS == 0 && holds(slot, key))) {
        return place;
      }
    }
  }

  private boolean holds(long slot, Slice key) {
    ByteBuffer page = page(slot);
    return page.slice(offset(slot) + HEADER_BYTES, page.getInt(offset(slot) + Long.BYTES))
        .equals(ByteBuffer.wrap(key.array(), key.start(), key.length()));
  }

  private long slot(long place) {
    return slots
        .get((int) (place / SLOTS_PER_PAGE))
        .getLong((int) (place % SLOTS_PER_PAGE) * Long.BYTES);
  }

  private ByteBuffer page(long slot) {
    return pages.get((int) ((slot & ((1L << ADDRESS_BITS) - 1)) >>> OFFSET_BITS) - 1);
  }

  private static int offset(long slot) {
    return (int) slot & (PAGE_BYTES - 1);
  }
}
