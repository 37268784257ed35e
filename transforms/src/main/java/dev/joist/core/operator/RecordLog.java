package dev.joist.core.operator;

import static java.util.Objects.requireNonNull;

import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records in the order in which they came, for several cursors that each move forward at their own
 * pace. It holds only what lies between the last cursor and the end, on disk if that is much.
 *
 * <p>Cursors see records a page at a time, and the last ones once the log has {@linkplain #end
 * ended}.
 */
final class RecordLog implements Closeable {
  private final PageStore store;
  private final BlockBuilder newest = new BlockBuilder(Block.FULL_SIZE, this::keep);
  private final Map<Long, PageStore.Page> pages = new HashMap<>();
  private final List<Cursor> cursors = new ArrayList<>();
  private long firstPage;
  private long pageCount;

  /** Once the log has ended, the records that fill no page. */
  private @Nullable Block rest;

  RecordLog(long budget) {
    this.store = new PageStore(budget);
  }

  /** A further cursor. All are to be made before the first record comes. */
  Cursor cursor() {
    Cursor cursor = new Cursor();
    cursors.add(cursor);
    return cursor;
  }

  /** Appends a copy of a record, and says whether the cursors now have more to see. */
  boolean add(KeyedRecord record) throws IOException {
    long before = pageCount;
    newest.add(record);
    return pageCount > before;
  }

  private void keep(Block block) throws IOException {
    long needed = cursors.stream().mapToLong(cursor -> cursor.nextPage).min().orElse(pageCount);
    for (; firstPage < needed; firstPage++) {
      requireNonNull(pages.remove(firstPage)).drop();
    }
    pages.put(pageCount++, store.keep(block.array(), block.size()));
  }

  /** Says that no more records will come. */
  void end() {
    rest = newest.peek();
  }

  boolean hasEnded() {
    return rest != null;
  }

  /** Starts anew, with no records and the same cursors. */
  void clear() throws IOException {
    if (pageCount > 0) {
      pages.clear();
      store.close();
      firstPage = 0;
      pageCount = 0;
    }
    newest.clear();
    rest = null;
    for (Cursor cursor : cursors) {
      cursor.rewind();
    }
  }

  @Override
  public void close() throws IOException {
    store.close();
  }

  /** A place in the log. */
  final class Cursor {
    private final KeyedRecord record = new KeyedRecord();
    private byte[] array = Block.EMPTY.array();
    private int at;
    private int end;
    private long nextPage;
    private long number;
    private boolean isRead;

    /** The record that it is at; null if there is none, or none yet. */
    @Nullable KeyedRecord record() {
      if (!isRead) {
        if (at == end && !turnPage()) {
          return null;
        }
        at = record.readFrom(array, at);
        isRead = true;
      }
      return record;
    }

    /** How many records it has passed. */
    long number() {
      return number;
    }

    /** Passes the record that {@link #record} has given. */
    void advance() {
      isRead = false;
      number++;
    }

    private boolean turnPage() {
      if (nextPage < pageCount) {
        PageStore.Page page = requireNonNull(pages.get(nextPage));
        array = page.bytes();
        end = page.size();
      } else if (rest != null && nextPage == pageCount) {
        array = rest.array();
        end = rest.size();
      } else {
        return false;
      }
      nextPage++;
      at = 0;
      return end > 0;
    }

    private void rewind() {
      at = 0;
      end = 0;
      nextPage = 0;
      number = 0;
      isRead = false;
    }
  }
}
