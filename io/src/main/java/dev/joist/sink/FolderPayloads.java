package dev.joist.sink;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Row;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Utf8Check;
import dev.joist.format.manifest.FolderName;
import dev.joist.format.manifest.FolderSpellings;
import dev.joist.schema.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the payloads of a {@link FolderOutput}, which carry their folder with them.
 *
 * <pre>
 * length of the path (4 bytes) | the folder's path, ending in "//" | the format's payload
 * </pre>
 *
 * @param places of the folders' columns in a row
 * @param spellings how the table spells each of those columns
 */
public record FolderPayloads(
    List<Integer> places,
    List<Column> columns,
    List<FolderSpellings> spellings,
    RowEncoder.Factory files)
    implements RowEncoder.Factory {
  @Override
  public RowEncoder create() {
    return new Encoder();
  }

  /** Refuses the paths of a job's folders if it is unclear whether two stand for one value. */
  void checkDistinct(List<String> paths) {
    for (int i = 0; i < spellings.size(); i++) {
      int level = i;
      spellings
          .get(level)
          .checkDistinct(paths.stream().map(path -> path.split("/", 0)[level]).toList());
    }
  }

  /** The path. With its two last slashes, it is the start of no other. */
  static Slice folder(Slice payload, Slice into) {
    return into.set(
        payload.array(),
        payload.start() + Integer.BYTES,
        Words.getInt(payload.array(), payload.start()));
  }

  /** What the format is to store. */
  static Slice stored(Slice payload, Slice into) {
    int start = folder(payload, into).end();
    return into.set(payload.array(), start, payload.end() - start);
  }

  private final class Encoder implements RowEncoder {
    private final RowEncoder stored = files.create();
    private final int[] from = places.stream().mapToInt(Integer::intValue).toArray();
    private final Namer[] namers =
        IntStream.range(0, from.length)
            .mapToObj(i -> new Namer(columns.get(i), spellings.get(i)))
            .toArray(Namer[]::new);
    private final Missing[] missing =
        IntStream.range(0, from.length)
            .mapToObj(i -> columns.get(i).missingAt(from[i]))
            .toArray(Missing[]::new);
    private final ByteSink out = new ByteSink();

    @Override
    public Slice encode(Row row) {
      out.clear();
      out.writeInt(0);
      for (int i = 0; i < from.length; i++) {
        out.write(namers[i].name(missing[i].test(row) ? null : row.text(from[i])));
        out.write('/');
      }
      out.write('/');
      Words.putInt(out.array(), 0, out.size() - Integer.BYTES);
      out.write(stored.encode(row));
      return out.slice();
    }
  }

  /** Names the folders of one column. Rows often come in runs, so it remembers the last. */
  private static final class Namer {
    private final Column column;
    private final FolderSpellings spellings;
    private final byte[] prefix;
    private final ByteSink last = new ByteSink();
    private final ByteSink name = new ByteSink();
    private final Slice nothing = new Slice();

    Namer(Column column, FolderSpellings spellings) {
      this.column = column;
      this.spellings = spellings;
      this.prefix = spellings.prefix().getBytes(UTF_8);
    }

    Slice name(@Nullable Slice text) {
      if (text != null && text.length() == 0) {
        throw new BadDataException(
            mark("column '%1$s' holds the empty string, whose folder would read back as null; if that is meant, say --add \"%1$s = nullif(%1$s, '')\"")
                .formatted(column.name()));
      }
      if (text != null && text.compare(last.slice()) == 0) {
        return name.slice();
      }
      Slice value = text == null ? nothing : text;
      last.clear();
      name.clear();
      name.write(prefix);
      FolderName.writeValue(text == null ? value : spelled(value), name);
      if (name.size() > FolderName.MAX_BYTES || !Utf8Check.accepts(value)) {
        throw new BadDataException(
            "column '%s' holds %s, but a folder's name must be UTF-8 of at most %d bytes; partition by another column, or leave the row out"
                .formatted(column.name(), value.quoted(), FolderName.MAX_BYTES));
      }
      last.write(value);
      return name.slice();
    }

    private Slice spelled(Slice text) {
      Optional<String> own =
          spellings.isEmpty() ? Optional.empty() : spellings.find(text.toString());
      if (own.isPresent()) {
        return Slice.of(own.get());
      }
      return column.type() instanceof ColumnType.Timestamp
          ? Slice.of(FolderSpellings.ofTimestamp(text.toString()))
          : text;
    }
  }
}
