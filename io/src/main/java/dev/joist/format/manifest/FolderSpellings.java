package dev.joist.format.manifest;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ExactNumber;
import dev.joist.core.row.IsoReader;
import dev.joist.core.row.Moment;
import dev.joist.schema.Column;
import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How a table's folders spell one column and its values, so that new rows go to the folder that
 * stands for their value: {@code month=05} for 5.
 *
 * @param prefix how the folders' names begin, up to and with the equals sign
 * @param type that of the values that are to be written
 * @param spellings for each {@linkplain #meaning meaning}, the texts that folders have for it
 */
public record FolderSpellings(
    String column, String prefix, ColumnType type, Map<String, Set<String>> spellings)
    implements Serializable {
  private static final String NUMBER = "number ";

  /** For a column that has no folders yet. */
  public static FolderSpellings none(Column column) {
    return of(column, List.of());
  }

  /** From the names of the column's folders. */
  public static FolderSpellings of(Column column, Collection<String> names) {
    Map<String, Set<String>> spellings = new HashMap<>();
    for (String name : names) {
      String text = FolderName.parse(name).orElseThrow().value();
      String meaning = meaning(column.type(), text);
      if (meaning != null) {
        spellings.computeIfAbsent(meaning, unused -> new TreeSet<>()).add(text);
      }
    }
    String prefix =
        names.stream()
            .map(name -> name.substring(0, name.indexOf('=') + 1))
            .findFirst()
            .orElseGet(() -> new String(FolderName.prefix(column.name()), UTF_8));
    return new FolderSpellings(column.name(), prefix, column.type(), spellings);
  }

  /** The same for all texts that may stand for one value of a type. */
  public static String identity(ColumnType type, String text) {
    return Objects.requireNonNullElse(meaning(type, text), "text " + text);
  }

  /** The same for all spellings of one value; null for text that stands only for itself. */
  private static @Nullable String meaning(ColumnType type, String text) {
    if (type == ColumnType.Plain.STRING) {
      return null;
    }
    if (type == ColumnType.Plain.BOOLEAN) {
      return text.toLowerCase(Locale.ROOT);
    }
    Slice bytes = Slice.of(text);
    ExactNumber number = new ExactNumber();
    if (!Moment.isTemporal(type) && number.parse(bytes)) {
      return NUMBER + number.toBigDecimal().stripTrailingZeros();
    }
    IsoReader reader = new IsoReader();
    Moment moment = new Moment();
    boolean isTime =
        type instanceof ColumnType.Time
            ? reader.readTime(bytes, moment)
            : reader.readDateTime(bytes, moment) && (reader.hadTime() || Moment.isTemporal(type));
    return isTime ? moment.day() + " " + moment.nano() : null;
  }

  /** Whether the table has no folder that another spelling could stand for. */
  public boolean isEmpty() {
    return spellings.isEmpty();
  }

  /**
   * The table's own spelling of a value, if it has one.
   *
   * @throws UsageException if it is unclear which folder stands for the value
   */
  public Optional<String> find(String text) {
    String meaning = meaning(type, text);
    Set<String> known = meaning == null ? null : spellings.get(meaning);
    if (meaning == null || known == null) {
      return Optional.empty();
    }
    if (type == ColumnType.Plain.UNTYPED && meaning.startsWith(NUMBER)) {
      for (String other : known) {
        if (!other.equals(text)) {
          throw ambiguous(List.of(other, text));
        }
      }
    }
    if (known.size() > 1) {
      throw new UsageException(
          "the table's folders spell one value of '%s' as %s; move the files of one into the other"
              .formatted(column, String.join(" and as ", known)));
    }
    return known.stream().findFirst();
  }

  /** Refuses the names of new folders if two spell one number, and the column has no type. */
  public void checkDistinct(Collection<String> names) {
    if (type != ColumnType.Plain.UNTYPED) {
      return;
    }
    of(Column.of(column), names)
        .spellings
        .forEach(
            (meaning, texts) -> {
              if (meaning.startsWith(NUMBER) && texts.size() > 1) {
                throw ambiguous(texts);
              }
            });
  }

  private UsageException ambiguous(Collection<String> texts) {
    return new UsageException(
        mark("the folders %2$s would spell one number, and the column has no type; say --types '%1$s:int' or a decimal type if they are one value, or '%1$s:text' if they are not")
            .formatted(
                column,
                texts.stream()
                    .map(text -> column + "=" + text)
                    .collect(Collectors.joining(" and "))));
  }

  /** A timestamp as Spark names its folder: with a space, no zone and no trailing zeros. */
  public static String ofTimestamp(String iso) {
    String plain = iso.replace('T', ' ').replace("Z", "");
    return plain.contains(".") ? plain.replaceFirst("\\.?0*$", "") : plain;
  }
}
