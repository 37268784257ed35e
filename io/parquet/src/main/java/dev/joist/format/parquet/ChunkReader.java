package dev.joist.format.parquet;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the pages of a leaf into the batch of its {@link LeafReader}. No batch crosses a page.
 */
final class ChunkReader {
  private static final int SKIP_BATCH = 1 << 10;

  /** A glance is slow for each byte, so it pays only for less than this share of a large page. */
  private static final double GLANCE_SHARE = 0.05;

  private static final int GLANCE_BYTES = 256 << 10;

  private final Leaf leaf;
  private final Values values;
  private final Ints definitions;
  private final Ints repetitions;
  private final PageBudget budget;
  private final Pages pages;
  private final DataPage page;
  private final PlainDecoder plain;
  private final ValueDecoder decoder;
  private final ValueDecoder dictionaryDecoder;
  private final RunDecoder runs = new RunDecoder();
  private final Ints ids = new Ints();
  private final Values dictionary = new Values();
  private final ByteSink dictionaryBytes;
  private final Depth depth;
  private long rowsWanted;
  private @Nullable RareEncodings rare;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private Encoding encoding = Encoding.PLAIN;
  private int leftInPage;

  /** The entries in the chunk's pages after the current one. */
  private long leftInChunk;

  // Buffers do not shrink, so the leaf holds the most that it has needed of each.
  private long mostStored;
  private long mostDictionary;
  private long mostPage;

  ChunkReader(
      LeafReader batch,
      Calendar calendar,
      Pages pages,
      ByteSink dictionaryBytes,
      ByteSink pageBytes,
      Depth depth,
      PageBudget budget) {
    this.leaf = batch.leaf;
    this.values = batch.values;
    this.definitions = batch.definitions;
    this.repetitions = batch.repetitions;
    this.depth = depth;
    this.budget = budget;
    this.dictionaryBytes = dictionaryBytes;
    this.pages = pages;
    this.page = new DataPage(leaf, pageBytes);
    this.plain = new PlainDecoder(leaf);
    this.decoder = new ValueDecoder(leaf, calendar);
    this.dictionaryDecoder = new ValueDecoder(leaf, calendar);
  }

  /** Moves to the start of a stretch. The pages before that are not decoded. */
  void open(Stretch stretch, long limit) throws IOException {
    ColumnMetaData chunk = stretch.group().chunk(leaf);
    rowsWanted = stretch.rows();
    pages.open(chunk, limit);
    codec = chunk.codec;
    dictionary.count = 0;
    leftInPage = 0;
    leftInChunk = chunk.num_values;
    for (long left = nextPage(stretch.from()); left > 0; left -= SKIP_BATCH) {
      read((int) Math.min(left, SKIP_BATCH));
    }
  }

  /** The most entries that the next batch can have; zero at the end of the chunk. */
  int available() throws IOException {
    if (leftInPage == 0 && leftInChunk > 0) {
      nextPage(0);
    }
    return leftInPage;
  }

  /** Loads the page that has the entry so far ahead, and says how far into the page that is. */
  private long nextPage(long ahead) throws IOException {
    for (long left = ahead; ; ) {
      PageHeader header = pages.header();
      if (header.type == PageType.DICTIONARY_PAGE) {
        loadDictionary(header);
        continue;
      }
      int entries = DataPage.entries(header);
      if (entries < 0 || entries > leftInChunk) {
        throw Unreadable.damaged("the pages do not have the values that the footer counts");
      }
      leftInChunk -= entries;
      if (entries > left) {
        load(header, entries, left);
        return left;
      }
      pages.skip(header);
      left -= entries;
    }
  }

  private void loadDictionary(PageHeader header) throws IOException {
    DictionaryPageHeader own = header.dictionary_page_header;
    if (own == null
        || (own.encoding != Encoding.PLAIN && own.encoding != Encoding.PLAIN_DICTIONARY)) {
      throw Unreadable.damaged("a dictionary has no valid header");
    }
    ParquetLimits.checkPage((long) own.num_values * Long.BYTES);
    mostDictionary =
        Math.max(
            mostDictionary, header.uncompressed_page_size + (long) own.num_values * Long.BYTES);
    makeRoom(header);
    dictionaryBytes.clear();
    PageCodecs.decompress(
        codec, pages.body(header), header.uncompressed_page_size, dictionaryBytes);
    plain.reset(dictionaryBytes.slice()).read(dictionary, own.num_values);
    dictionaryDecoder.decode(dictionary);
  }

  private void makeRoom(PageHeader header) {
    mostStored = Math.max(mostStored, header.compressed_page_size);
    budget.growTo(mostStored + mostDictionary + mostPage);
  }

  /** The encoded values of a page, of which this share should be enough. */
  private Slice encoded(PageHeader header, double share) throws IOException {
    if (depth == Depth.GLANCE
        && share < GLANCE_SHARE
        && header.uncompressed_page_size > GLANCE_BYTES
        && page.allowsGlance(header)) {
      int valueBytes = (int) (share * header.uncompressed_page_size);
      int levelBytes = DataPage.entries(header) / Byte.SIZE;
      try (InputStream gradual =
          PageCodecs.gradually(
              codec, pages.glance(header), valueBytes + levelBytes + Little.SLACK)) {
        if (gradual != null) {
          return page.glance(header, gradual, valueBytes);
        }
      }
    }
    mostPage = Math.max(mostPage, header.uncompressed_page_size);
    makeRoom(header);
    return page.load(header, pages.body(header), codec);
  }

  private void load(PageHeader header, int entries, long skipped) throws IOException {
    Slice stored = encoded(header, 2.0 * (skipped + rowsWanted) / entries);
    leftInPage = entries;
    encoding = DataPage.encoding(header);
    if (encoding == Encoding.PLAIN || stored.length() == 0) {
      encoding = Encoding.PLAIN;
      plain.reset(stored);
    } else if (DataPage.isDictionary(encoding)) {
      encoding = Encoding.RLE_DICTIONARY;
      runs.reset(stored.array(), stored.start() + 1, stored.end(), stored.array()[stored.start()]);
    } else if (encoding == Encoding.RLE && leaf.physical() == Type.BOOLEAN) {
      runs.reset(stored.array(), stored.start() + Integer.BYTES, stored.end(), 1);
    } else {
      rare = rare == null ? new RareEncodings(leaf) : rare;
      Slice expanded = rare.toPlain(encoding, stored, entries);
      mostPage = Math.max(mostPage, (long) header.uncompressed_page_size + expanded.length());
      makeRoom(header);
      plain.reset(expanded);
      encoding = Encoding.PLAIN;
    }
  }

  /** Decodes so many entries, which must be {@link #available}. */
  void read(int entries) {
    leftInPage -= entries;
    if (leaf.repetition() > 0) {
      page.repetitions.read(repetitions.reserve(entries), entries);
    }
    int count =
        leaf.definition() == 0 || page.definitions.skipRunOf(leaf.definition(), entries)
            ? entries
            : readDefinitions(entries);
    if (encoding == Encoding.PLAIN) {
      plain.read(values, count);
      decoder.decode(values);
      return;
    }
    runs.read(ids.reserve(count), count);
    values.count = count;
    long[] words = values.reserve(count);
    if (encoding == Encoding.RLE) {
      for (int i = 0; i < count; i++) {
        words[i] = ids.array[i] & 1;
      }
    } else {
      lookUp(words, count);
    }
  }

  private int readDefinitions(int entries) {
    int[] levels = definitions.reserve(entries);
    page.definitions.read(levels, entries);
    int defined = leaf.definition();
    int count = 0;
    int excess = 0;
    for (int i = 0; i < entries; i++) {
      count += levels[i] == defined ? 1 : 0;
      excess |= defined - levels[i];
    }
    if (excess < 0) {
      throw Unreadable.damaged("a page has an impossible definition level");
    }
    return count;
  }

  private void lookUp(long[] words, int count) {
    int[] found = ids.array;
    long[] known = dictionary.words;
    int size = dictionary.count;
    for (int i = 0; i < count; i++) {
      int id = found[i];
      if (id < 0 || id >= size) {
        throw Unreadable.damaged("a page names a value that its dictionary lacks");
      }
      words[i] = known[id];
    }
    values.array = dictionary.array;
  }
}
