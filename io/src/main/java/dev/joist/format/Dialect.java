package dev.joist.format;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.options.ReadOptions;
import dev.joist.options.TextDialect;
import dev.joist.options.WriteOptions;
import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How delimited text marks its fields. A field that does not start with the quote has no quoting.
 *
 * @param quote what encloses a field, and stands for itself if doubled; or {@link #NONE}
 * @param escape what takes the meaning from the next character; or {@link #NONE}
 * @param nullWord the field that is null unless it is in quotes. If there is none, an empty value
 *     is missing
 */
public record Dialect(
    byte delimiter, int quote, int escape, Escapes escapes, @Nullable String nullWord)
    implements Serializable {
  /** In place of a quote or an escape. No byte equals it. */
  public static final int NONE = 0x100;

  public static final Dialect CSV = new Dialect((byte) ',');
  public static final Dialect TSV = new Dialect((byte) '\t');

  /** What an escape does. */
  public enum Escapes {
    /**
     * It protects a delimiter, a quote, a line break or itself, and is otherwise an ordinary
     * character.
     */
    MARKS,
    /** It protects a quote or itself, and only inside quotes. */
    IN_QUOTES,
    /**
     * It protects any character, and {@code n}, {@code r} and {@code t} stand for what they do in
     * C.
     */
    LETTERS,
    /**
     * As {@link #LETTERS}, with {@code 0}, {@code b} and {@code Z}. Only a line feed ends a row.
     */
    MYSQL,
    /** As {@link #LETTERS}, with {@code b}, {@code f}, {@code v}, and bytes in octal and hex. */
    POSTGRES;

    /** Its name in a manifest. */
    public String word() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** Refuses characters that could not be told apart. */
  public Dialect {
    if (!canSeparate(delimiter)) {
      throw new UsageException(
          mark("--delimiter must be one ASCII character, and not a quote or a line break"));
    }
    if (delimiter == quote || delimiter == escape) {
      throw new UsageException(mark("--quote and --escape must differ from the delimiter"));
    }
    if (nullWord != null
        && nullWord.chars().anyMatch(c -> c == delimiter || c == '\n' || c == '\r' || c == quote)) {
      throw new UsageException(
          "the word for null cannot hold the delimiter, a quote or a line break");
    }
  }

  /** The quoting of RFC 4180. */
  public Dialect(byte delimiter) {
    this(delimiter, '"', NONE, Escapes.MARKS, null);
  }

  /**
   * The quoting of RFC 4180, with this delimiter.
   *
   * @throws UsageException if it cannot be one
   */
  public static Dialect of(char delimiter) {
    return new Dialect(ascii(delimiter));
  }

  /** The dialect that reading options state, with the {@code usual} delimiter if they name none. */
  public static Dialect of(ReadOptions options, char usual) {
    Dialect base = of(options.dialect(), options.delimiter(), usual);
    int quote = character("--quote", options.quote(), base.quote);
    boolean needsQuotes = base.escapes == Escapes.MARKS || base.escapes == Escapes.IN_QUOTES;
    boolean lostQuotes = needsQuotes && quote == NONE;
    int escape = character("--escape", options.escape(), lostQuotes ? NONE : base.escape);
    String nullWord = base.nullWord;
    if (base.escapes == Escapes.MYSQL) {
      nullWord = escape == NONE ? "NULL" : (char) escape + "N";
    }
    // A quote that escapes itself is a doubled quote.
    return escape == NONE || escape == quote
        ? new Dialect(base.delimiter, quote, NONE, Escapes.MARKS, nullWord)
        : new Dialect(
            base.delimiter, quote, escape, lostQuotes ? Escapes.LETTERS : base.escapes, nullWord);
  }

  /** The dialect that writing options state, with the {@code usual} delimiter if they name none. */
  public static Dialect of(WriteOptions options, char usual) {
    Dialect base = of(options.dialect(), options.delimiter(), usual);
    return options.nullWord() == null ? base : base.withNullWord(options.nullWord());
  }

  private static Dialect of(@Nullable TextDialect program, @Nullable Character stated, char usual) {
    if (program == null) {
      char delimiter = stated == null ? usual : stated;
      // A control character is chosen so that no value needs quotes.
      return delimiter < ' ' && delimiter != '\t' ? of(delimiter).withoutQuotes() : of(delimiter);
    }
    Dialect own =
        switch (program) {
          case HIVE -> new Dialect((byte) 1, NONE, NONE, Escapes.MARKS, "\\N");
          case POSTGRES -> new Dialect((byte) '\t', NONE, '\\', Escapes.POSTGRES, "\\N");
          case MYSQL -> new Dialect((byte) '\t', NONE, '\\', Escapes.MYSQL, "\\N");
          case SPARK -> new Dialect((byte) ',', '"', '\\', Escapes.IN_QUOTES, "");
        };
    return stated == null
        ? own
        : new Dialect(ascii(stated), own.quote, own.escape, own.escapes, own.nullWord);
  }

  private static byte ascii(char character) {
    return (byte) Math.min(character, 0x80);
  }

  private static int character(String option, @Nullable String stated, int otherwise) {
    if (stated == null) {
      return otherwise;
    }
    if (stated.equalsIgnoreCase("none")) {
      return NONE;
    }
    if (!stated.matches("\\p{Punct}")) {
      throw new UsageException(
          "%s must be one ASCII punctuation mark or 'none', not %s"
              .formatted(mark(option), Slice.of(stated).quoted()));
    }
    return stated.charAt(0);
  }

  public static boolean canSeparate(byte b) {
    return b >= 0 && b != '"' && b != '\n' && b != '\r';
  }

  public boolean hasQuotes() {
    return quote != NONE;
  }

  public boolean hasEscapes() {
    return escape != NONE;
  }

  public Dialect withoutQuotes() {
    return new Dialect(delimiter, NONE, escape, escapes, nullWord);
  }

  public Dialect withNullWord(@Nullable String word) {
    return new Dialect(delimiter, quote, escape, escapes, word);
  }

  /** Whether this is the quoting of RFC 4180, with no word for null. */
  public boolean isPlain() {
    return equals(new Dialect(delimiter));
  }

  /** The delimiter in the plural, for a message. */
  public String words() {
    return switch (delimiter) {
      case ',' -> "commas";
      case ';' -> "semicolons";
      case '\t' -> "tabs";
      case '|' -> "bars";
      default ->
          delimiter < ' '
              ? "\\x%02x bytes".formatted(delimiter)
              : "'" + (char) delimiter + "' characters";
    };
  }
}
