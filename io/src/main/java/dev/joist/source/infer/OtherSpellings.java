package dev.joist.source.infer;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.bytes.Words;
import dev.joist.core.key.DateParser;
import dev.joist.core.key.KeyParser;
import dev.joist.core.key.ValueParser;
import dev.joist.core.row.Row;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.RowKey;
import dev.joist.source.infer.ValueCategory.Kind;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a value that an untyped equality misses only because of its spelling, as {@code = 5}
 * misses 5.0 and $5. Either answer would be a guess: 1.50 is 1.5 as a price, but not as a version.
 * It is for one thread.
 */
final class OtherSpellings {
  private static final List<KeyParser> NUMBERS_AND_TIMES =
      Arrays.stream(Candidates.members(Candidates.of(Kind.NUMBER) | Candidates.of(Kind.TIME)))
          .mapToObj(Candidates::withTime)
          .toList();

  private final RowKey.Field field;
  private final ValueShapes shapes;
  private final ByteSink meaning = new ByteSink();

  /** The plain numbers and times that are sought, by their key bytes. */
  private final NavigableMap<Slice, Slice> sought = new TreeMap<>(Slice::compare);

  /** The dates and moments that are sought, by their key bytes. */
  private final Map<Slice, Slice> soughtDates = new TreeMap<>(Slice::compare);

  private final KeyParser iso = DateParser.iso();
  private @Nullable Slice date;
  private boolean seeksMoments;

  OtherSpellings(RowKey.Field field, List<String> values) {
    this.field = field;
    this.shapes = new ValueShapes(field.column().name());
    for (String value : field.type() == ValueParser.UNTYPED ? values : List.<String>of()) {
      if (value.isEmpty() || Character.isLetter(value.charAt(0))) {
        continue;
      }
      Slice text = Slice.of(value);
      ValueCategory category = ValueShape.categoryOf(text);
      ByteSink key = new ByteSink();
      if (category.isSpelled()) {
        continue;
      }
      if (category.kind == Kind.DATE) {
        date = text;
        seeksMoments |= category != ValueCategory.ISO_DATE;
        if (iso.parse(text, key)) {
          soughtDates.put(key.slice(), text);
        }
      } else if (ValueParser.NUMBER.parse(text, key) || ValueParser.TIME.parse(text, key)) {
        sought.put(key.slice(), text);
      }
    }
  }

  /** For a row, with this untyped key, that equals none of the values as text. */
  void check(Row row, Slice key) {
    if (sought.isEmpty() && date == null) {
      return;
    }
    Slice text = row.text(field.index());
    Slice number = soughtNumber(key);
    if (number != null) {
      throw new BadDataException(
          mark("column '%s' holds %s, which equals %s as a number but not as text; in --where say %4$s:number or %4$s:text")
              .formatted(
                  field.column().name(),
                  text.quoted(),
                  number.quoted(),
                  KeyColumn.of(field.column().name())));
    }
    ValueCategory category = shapes.of(text).category;
    Slice meant;
    if (category.isSpelled()) {
      // Trying every pattern of a date on every row would take too long.
      meant = category.kind == Kind.DATE ? date : soughtAs(text);
    } else {
      meant = soughtDate(category, text);
    }
    if (meant != null) {
      throw new BadDataException(
          mark("column '%s' holds %s, which is not spelled as %s is; in --where say %4$s:%5$s or %4$s:text")
              .formatted(
                  field.column().name(),
                  text.quoted(),
                  meant.quoted(),
                  KeyColumn.of(field.column().name()),
                  category.kind.name().toLowerCase(Locale.ROOT)));
    }
  }

  /** The untyped key of a number starts with its value, and no value is the start of another. */
  private @Nullable Slice soughtNumber(Slice key) {
    Slice value = sought.floorKey(key);
    return value != null
            && value.length() < key.length()
            && Words.equal(key.array(), key.start(), value.array(), value.start(), value.length())
        ? sought.get(value)
        : null;
  }

  /** ISO has one spelling of a day, but several of a moment. */
  private @Nullable Slice soughtDate(ValueCategory category, Slice text) {
    if (category.kind != Kind.DATE || (category == ValueCategory.ISO_DATE && !seeksMoments)) {
      return null;
    }
    meaning.clear();
    return iso.parse(text, meaning) ? soughtDates.get(meaning.slice()) : null;
  }

  private @Nullable Slice soughtAs(Slice text) {
    for (KeyParser spelling : NUMBERS_AND_TIMES) {
      meaning.clear();
      Slice found = spelling.parse(text, meaning) ? sought.get(meaning.slice()) : null;
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
