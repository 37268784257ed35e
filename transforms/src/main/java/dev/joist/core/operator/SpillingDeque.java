package dev.joist.core.operator;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A double-ended queue of byte strings, whose middle may lie on disk.
 *
 * <pre>
 * entry:  int length | the bytes | int length
 * </pre>
 */
final class SpillingDeque implements Closeable {
  private static final int PAGE = 32 << 10;
  private static final int FRAMING = 2 * Integer.BYTES;

  /** The entries from {@code start} to the end of {@code bytes}. */
  private static final class Run {
    final ByteSink bytes = new ByteSink();
    int start;

    boolean isEmpty() {
      return start == bytes.size();
    }

    void clear() {
      bytes.clear();
      start = 0;
    }
  }

  private final PageStore store;
  private final Deque<PageStore.Page> middle = new ArrayDeque<>();
  private final Slice view = new Slice();
  private Run head = new Run();
  private Run tail = new Run();

  SpillingDeque(long budget) {
    this.store = new PageStore(budget);
  }

  boolean isEmpty() {
    return tail.isEmpty() && head.isEmpty() && middle.isEmpty();
  }

  /** The first entry, which must exist. It is valid until the next call. */
  Slice first() throws IOException {
    if (head.isEmpty()) {
      refill(head, middle.pollFirst());
    }
    byte[] array = head.bytes.array();
    return view.set(array, head.start + Integer.BYTES, Words.getInt(array, head.start));
  }

  /** The last entry, which must exist. It is valid until the next call. */
  Slice last() throws IOException {
    if (tail.isEmpty()) {
      refill(tail, middle.pollLast());
    }
    int end = tail.bytes.size() - Integer.BYTES;
    int length = Words.getInt(tail.bytes.array(), end);
    return view.set(tail.bytes.array(), end - length, length);
  }

  void removeFirst() throws IOException {
    int length = first().length();
    head.start += length + FRAMING;
  }

  void removeLast() throws IOException {
    int length = last().length();
    tail.bytes.setSize(tail.bytes.size() - length - FRAMING);
  }

  void addLast(Slice entry) throws IOException {
    if (tail.bytes.size() > 2 * PAGE) {
      shortenTail();
    }
    tail.bytes.writeInt(entry.length());
    tail.bytes.write(entry);
    tail.bytes.writeInt(entry.length());
  }

  /** With no page left, all entries are in the other end's run. */
  private void refill(Run empty, PageStore.@Nullable Page page) throws IOException {
    empty.clear();
    if (page == null) {
      Run other = head;
      head = tail;
      tail = other;
    } else {
      empty.bytes.write(page.bytes(), 0, page.size());
      page.drop();
    }
  }

  /** It leaves the newest entries, so that a few removals do not fetch the page back. */
  private void shortenTail() throws IOException {
    byte[] array = tail.bytes.array();
    int size = tail.bytes.size();
    int cut = tail.start;
    while (size - cut > PAGE) {
      cut += Words.getInt(array, cut) + FRAMING;
    }
    if (cut > tail.start) {
      middle.addLast(store.keep(Arrays.copyOfRange(array, tail.start, cut), cut - tail.start));
    }
    System.arraycopy(array, cut, array, 0, size - cut);
    tail.bytes.setSize(size - cut);
    tail.start = 0;
  }

  /** Forgets all entries. More may then be added. */
  @Override
  public void close() throws IOException {
    head.clear();
    tail.clear();
    middle.clear();
    store.close();
  }
}
