package dev.joist.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.codec.Codec;
import dev.joist.codec.Compressor;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.BadRowException;
import dev.joist.format.Range;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowReader;
import dev.joist.format.text.TextOptions.Header;
import dev.joist.options.ReadOptions;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;

/** Writes small files and reads them back as lists of strings. */
abstract class TextFixture {
  static final Storage STORAGE = Storage.of(Map.of());
  static final TextOptions DEFAULT = given(ReadOptions.DEFAULT);
  static final TextOptions NO_HEADER = named(Header.ABSENT);

  @TempDir Path folder;
  private int written;

  private static TextOptions given(ReadOptions options, String... wanted) {
    return new TextOptions(
        new ReadRequest(options, Set.of(wanted), Set.of(), ReadRequest.Purpose.JOB));
  }

  static TextOptions named(Header header, String... columns) {
    Boolean stated = header == Header.UNSTATED ? null : header == Header.PRESENT;
    return given(ReadOptions.DEFAULT.withHeader(stated).withColumns(List.of(columns)));
  }

  static TextOptions referencing(String... columns) {
    return given(ReadOptions.DEFAULT, columns);
  }

  static TextOptions stating(Character delimiter, Integer skipLines) {
    return given(ReadOptions.DEFAULT.withDelimiter(delimiter).withSkipLines(skipLines));
  }

  static TextOptions encoded(String encoding) {
    return given(ReadOptions.DEFAULT.withEncoding(encoding));
  }

  static TextOptions laidOut(String layout) {
    return given(ReadOptions.DEFAULT.withLayout(layout));
  }

  static byte[] compress(Codec codec, byte[] plain) throws IOException {
    ByteSink stored = new ByteSink();
    try (Compressor compressor = codec.compressor()) {
      compressor.compress(Slice.of(plain), stored);
    }
    return stored.toArray();
  }

  TextFile csv(String text) throws IOException {
    return csv(text, DEFAULT);
  }

  TextFile csv(String text, TextOptions options) throws IOException {
    return open(text, TextFormat.CSV, options);
  }

  TextFile open(String text, TextFormat format, TextOptions options) throws IOException {
    return open(text.getBytes(UTF_8), format, Codec.NONE, options);
  }

  TextFile open(byte[] stored, TextFormat format, Codec codec, TextOptions options)
      throws IOException {
    return open(Files.write(folder.resolve("input" + written++), stored), format, codec, options);
  }

  static TextFile open(Path file, TextFormat format, Codec codec, TextOptions options)
      throws IOException {
    return TextOpener.open(
        STORAGE, STORAGE.resolve(file.toString()), Files.size(file), format, codec, options);
  }

  static RowReader reader(TextFile file) throws IOException {
    return file.read(STORAGE, new Range(0, file.length()));
  }

  static List<String> values(RowReader reader, int columns) {
    return IntStream.range(0, columns).mapToObj(i -> reader.row().text(i).toString()).toList();
  }

  static List<List<String>> drain(RowReader reader, int columns) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    try (reader) {
      while (reader.next()) {
        rows.add(values(reader, columns));
      }
    }
    return rows;
  }

  /** The rows of all ranges between these cuts. */
  static List<List<String>> rows(TextFile file, long... cuts) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    for (int i = 0; i <= cuts.length; i++) {
      Range range = new Range(i == 0 ? 0 : cuts[i - 1], i == cuts.length ? file.length() : cuts[i]);
      rows.addAll(drain(file.read(STORAGE, range), file.columns().size()));
    }
    return rows;
  }

  /** The columns and rows, as {@code [id, v] [1, a] <line 3>}, where the last is a bad row. */
  static String show(TextFile file) throws IOException {
    StringBuilder shown = new StringBuilder(file.columns().toString());
    try (RowReader reader = reader(file)) {
      while (true) {
        try {
          if (!reader.next()) {
            return shown.toString();
          }
          shown.append(' ').append(values(reader, file.columns().size()));
        } catch (BadRowException e) {
          shown.append(" <").append(e.place()).append('>');
        }
      }
    }
  }
}
