package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.engine.SpillFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Makes the column chunks of one leaf, one after another. A chunk starts with a dictionary, and
 * goes on in the plain encoding if that does not pay or grows too large. Pages end between rows.
 */
final class ChunkWriter {
  private static final int PAGE_ENTRIES = 20 << 10;
  private static final int PAGE_BYTES = 512 << 10;
  private static final int DICTIONARY_BYTES = 256 << 10;

  /** The heap that a dictionary takes for each byte of its page. */
  private static final int DICTIONARY_OVERHEAD = 4;

  private static final int KEPT_SHARES = 4;

  /** A dictionary is given up early if nine in ten of so many values are distinct. */
  private static final int TRIAL_VALUES = 4 << 10;

  /** After a dictionary that did not pay, so many chunks try none. */
  private static final int PLAIN_CHUNKS = 7;

  /** A chunk that is in its file, with its two page indexes. */
  record Written(ColumnMetaData metadata, @Nullable ColumnIndex bounds, OffsetIndex pages) {}

  private final Leaf leaf;
  private final PageEncoder encoder;
  private final ValueEncoder values;
  private final Spill spill;
  private final long share;
  private final long dictionaryLimit;
  private final MinMax minMax;

  // The open page. Its definition levels are empty until it has a null.
  private final IntList definitions = new IntList();
  private final IntList repetitions = new IntList();
  private final IntList ids = new IntList();
  private final ByteSink plain;
  private int pageEntries;
  private int pageValues;
  private int pageRows;

  // The open chunk.
  private final ByteSink pages;
  private final List<SpillFile.Extent> spilled = new ArrayList<>();
  private long spilledBytes;
  private DictionaryEncoder dictionary;
  private List<PageLocation> locations = new ArrayList<>();
  private ChunkStatistics summary;
  private boolean usesDictionary;
  private boolean grown;
  private int dictionaryNumber;
  private int dictionaryPages;
  private long entries;
  private long rows;
  private long rawBytes;

  private int plainChunks;

  /** The leaf has an even {@code share} of the bytes that its writer may hold. */
  ChunkWriter(Leaf leaf, PageEncoder encoder, Buffers buffers, Spill spill, long share) {
    this.spill = spill;
    this.share = share;
    this.dictionaryLimit = Math.min(DICTIONARY_BYTES, share / 2 / DICTIONARY_OVERHEAD);
    this.plain = buffers.take();
    this.pages = buffers.take();
    this.leaf = leaf;
    this.encoder = encoder;
    this.values = new ValueEncoder(leaf);
    this.dictionary = new DictionaryEncoder(leaf);
    this.minMax = new MinMax(leaf);
    this.summary = new ChunkStatistics(minMax);
    this.usesDictionary = leaf.physical() != Type.BOOLEAN;
  }

  /** About how much memory {@link #spillPages} would free. */
  long pageBytes() {
    return (long) pages.size()
        + plain.size()
        + (long) Integer.BYTES * (ids.size + definitions.size + repetitions.size);
  }

  /** About how much the open chunk would add to its file. */
  long storedBytes() {
    return spilledBytes + pages.size() + plain.size() + ids.size + dictionary.plainBytes();
  }

  /** About how much memory the dictionary takes, which stays until the chunk ends. */
  long dictionaryBytes() {
    return DICTIONARY_OVERHEAD * dictionary.plainBytes();
  }

  /** Ends the open page, and moves all pages out of the heap. */
  void spillPages() throws IOException {
    if (pageEntries > 0) {
      endPage();
    }
    if (pages.size() > 0) {
      spilled.add(spill.write(pages.toArray()));
      spilledBytes += pages.size();
    }
    emptyBuffers();
  }

  /** Large values may move from leaf to leaf, so none keeps room for far more than its share. */
  private void emptyBuffers() {
    pages.clear();
    if (pages.array().length + plain.array().length > KEPT_SHARES * share) {
      pages.free();
      plain.free();
    }
  }

  /** Adds the entries of so many rows. Their values are packed, and are used up. */
  void add(Entries batch, int batchRows) throws IOException {
    values.encode(batch.values);
    addStored(batch, batchRows);
  }

  /** The same for values that are as they will be stored. */
  void addStored(Entries batch, int batchRows) throws IOException {
    addLevels(batch, batchRows);
    if (usesDictionary) {
      learn(batch.values, ids);
    } else {
      int start = plain.size();
      addPlain(batch.values);
      values.checkText(batch.values, plain, start);
    }
    endBatch();
  }

  /** Whether the next values go into a dictionary, so that {@link #addIds} may be called. */
  boolean usesDictionary() {
    return usesDictionary;
  }

  /** It changes whenever the ids that were learnt cease to hold. */
  int dictionaryNumber() {
    return dictionaryNumber;
  }

  /** Appends the ids of stored values. */
  void learn(Values stored, IntList into) {
    int known = dictionary.values.count;
    dictionary.encode(stored, into);
    values.checkText(dictionary.values, known);
    grown |= dictionary.values.count > known;
  }

  /** As {@link #add}, for entries that have the ids of their values. */
  void addIds(Entries batch, int batchRows) throws IOException {
    addLevels(batch, batchRows);
    ids.addAll(batch.ids);
    endBatch();
  }

  private void addLevels(Entries batch, int batchRows) {
    int count = batch.count();
    if (batch.values.count < count || definitions.size > 0) {
      definitions.padTo(pageEntries, leaf.definition());
      definitions.addAll(batch.definitions);
      definitions.padTo(pageEntries + count, leaf.definition());
    }
    repetitions.addAll(batch.repetitions);
    pageEntries += count;
    pageValues += batch.values.count;
    pageRows += batchRows;
  }

  private void endBatch() throws IOException {
    if (grown) {
      grown = false;
      limitDictionary();
    }
    if (pageEntries >= PAGE_ENTRIES || plain.size() >= PAGE_BYTES) {
      endPage();
    }
  }

  private void addPlain(Values added) {
    minMax.add(added);
    PlainValuesEncoder.write(leaf, added, plain);
  }

  private void limitDictionary() throws IOException {
    if (dictionary.plainBytes() >= dictionaryLimit) {
      endPage();
      usesDictionary = false;
    } else if (dictionaryPages == 0
        && pageValues >= TRIAL_VALUES
        && 10L * dictionary.values.count > 9L * pageValues) {
      giveUpDictionary();
    }
  }

  /** No page but the open one may have used it. */
  private void giveUpDictionary() {
    addPlain(dictionary.decode(ids, encoder.scratch));
    ids.size = 0;
    clearDictionary();
    usesDictionary = false;
    plainChunks = PLAIN_CHUNKS;
  }

  private void clearDictionary() {
    if (dictionaryBytes() > share) {
      dictionary = new DictionaryEncoder(leaf);
    }
    dictionary.clear();
    dictionaryNumber++;
  }

  private int idWidth() {
    return Math.max(1, RleDecoder.widthOf(Math.max(0, dictionary.values.count - 1)));
  }

  /**
   * Whether the open page is smaller with the dictionary than without, if its values are of the
   * mean size.
   */
  private boolean dictionaryPays() {
    long size = dictionary.plainBytes();
    return size + (long) ids.size * idWidth() / Byte.SIZE
        < size * ids.size / dictionary.values.count;
  }

  private void endPage() throws IOException {
    if (ids.size > 0 && dictionaryPages == 0 && !dictionaryPays()) {
      giveUpDictionary();
    }
    encoder.addLevels(repetitions, pageEntries, leaf.repetition());
    encoder.addLevels(definitions, pageEntries, leaf.definition());
    if (ids.size > 0) {
      minMax.add(
          dictionaryPages == 0 ? dictionary.values : dictionary.distinct(ids, encoder.scratch));
      encoder.raw.write(idWidth());
      RleEncoder.write(ids, idWidth(), encoder.raw);
      dictionaryPages++;
    } else if (leaf.physical() == Type.BOOLEAN) {
      PlainValuesEncoder.packBooleans(plain.slice(), encoder.raw);
    } else {
      encoder.raw.write(plain.slice());
    }
    DataPageHeader header =
        new DataPageHeader(
            pageEntries,
            ids.size > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN,
            Encoding.RLE,
            Encoding.RLE);
    int start = pages.size();
    rawBytes +=
        encoder.finish(new PageHeader(PageType.DATA_PAGE, 0, 0).setData_page_header(header), pages);
    locations.add(new PageLocation(spilledBytes + start, pages.size() - start, rows));
    summary.addPage(pageEntries, pageValues);
    // Some readers take a plain page to mean that no later one needs the dictionary.
    usesDictionary &= dictionaryPages > 0;
    entries += pageEntries;
    rows += pageRows;
    pageEntries = 0;
    pageValues = 0;
    pageRows = 0;
    definitions.size = 0;
    repetitions.size = 0;
    ids.size = 0;
    plain.clear();
  }

  /** Writes the chunk to a file that has {@code position} bytes so far, and starts the next. */
  Written writeTo(OutputStream file, long position) throws IOException {
    if (pageEntries > 0) {
      endPage();
    }
    ColumnMetaData metadata =
        new ColumnMetaData(
            leaf.physical(),
            new ArrayList<>(List.of(Encoding.PLAIN, Encoding.RLE)),
            leaf.path(),
            encoder.codec,
            entries,
            0,
            0,
            0);
    int dataEnd = pages.size();
    if (dictionaryPages > 0) {
      PlainValuesEncoder.write(leaf, dictionary.values, encoder.raw);
      DictionaryPageHeader header =
          new DictionaryPageHeader(dictionary.values.count, Encoding.PLAIN);
      rawBytes +=
          encoder.finish(
              new PageHeader(PageType.DICTIONARY_PAGE, 0, 0).setDictionary_page_header(header),
              pages);
      file.write(pages.array(), dataEnd, pages.size() - dataEnd);
      metadata.setDictionary_page_offset(position).addToEncodings(Encoding.RLE_DICTIONARY);
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, dictionaryPages));
    }
    if (locations.size() > dictionaryPages) {
      metadata.addToEncoding_stats(
          new PageEncodingStats(
              PageType.DATA_PAGE, Encoding.PLAIN, locations.size() - dictionaryPages));
    }
    for (SpillFile.Extent extent : spilled) {
      file.write(spill.read(extent));
    }
    file.write(pages.array(), 0, dataEnd);
    long dataStart = position + pages.size() - dataEnd;
    for (PageLocation page : locations) {
      page.offset += dataStart;
    }
    metadata
        .setData_page_offset(dataStart)
        .setTotal_compressed_size(spilledBytes + pages.size())
        .setTotal_uncompressed_size(rawBytes)
        .setStatistics(summary.statistics());
    Written written = new Written(metadata, summary.columnIndex(), new OffsetIndex(locations));
    startChunk();
    return written;
  }

  private void startChunk() {
    emptyBuffers();
    spilled.clear();
    spilledBytes = 0;
    locations = new ArrayList<>();
    summary = new ChunkStatistics(minMax);
    clearDictionary();
    usesDictionary = plainChunks == 0 && leaf.physical() != Type.BOOLEAN;
    plainChunks = Math.max(0, plainChunks - 1);
    dictionaryPages = 0;
    entries = 0;
    rows = 0;
    rawBytes = 0;
  }
}
