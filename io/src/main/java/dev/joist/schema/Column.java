package dev.joist.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.Slice;
import dev.joist.core.expression.Missing;
import dev.joist.core.row.ColumnType;
import dev.joist.writable.WritableType;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param hasNull whether it has a real null, so that the empty string is a value. All typed columns
 *     do
 * @param nulls texts that count as missing
 * @param stored the Writable that holds it, if one does
 * @param declared its type as its own format has it, where that says more than {@code type}
 */
public record Column(
    String name,
    ColumnType type,
    boolean hasNull,
    List<String> nulls,
    @Nullable WritableType stored,
    @Nullable Declared declared)
    implements Serializable {
  /**
   * A type in one format's own terms, by which that format writes a column as it read it.
   *
   * @param required whether no row can be null; an outer join takes that promise away
   */
  public record Declared(String format, String type, boolean required) implements Serializable {
    /** Whether a file's format said it, and not Joist. */
    public boolean isOfFormat() {
      return !format.equals(OWN);
    }
  }

  private static final String OWN = "joist";
  private static final Declared QUOTIENT = new Declared(OWN, "quotient", false);
  private static final Declared NULLS = new Declared(OWN, "nulls", false);

  public Column {
    nulls = nulls.isEmpty() ? List.of() : nulls.stream().distinct().sorted().toList();
  }

  /** Untyped text, in which an empty value is missing. */
  public static Column of(String name) {
    return of(name, ColumnType.Plain.UNTYPED);
  }

  public static Column of(String name, ColumnType type) {
    return new Column(name, type, type != ColumnType.Plain.UNTYPED, List.of(), null, null);
  }

  public static Column of(String name, WritableType stored) {
    return new Column(name, ColumnType.Plain.UNTYPED, false, List.of(), stored, null);
  }

  /**
   * Numbers that come of a division. How many digits they have depends on the values, so a typed
   * file holds them as doubles.
   */
  public static Column ofQuotients(String name) {
    return of(name, ColumnType.Plain.NUMBER).declaredAs(QUOTIENT);
  }

  /**
   * A column in which only nulls have been seen, and so whose type, string, is no more than a
   * default.
   */
  public static Column ofNulls(String name) {
    return of(name, ColumnType.Plain.STRING).declaredAs(NULLS);
  }

  public boolean hasDefaultType() {
    return NULLS.equals(declared);
  }

  public boolean holdsQuotients() {
    return type == ColumnType.Plain.NUMBER && QUOTIENT.equals(declared);
  }

  public boolean isTyped() {
    return type != ColumnType.Plain.UNTYPED;
  }

  public Column named(String newName) {
    return new Column(newName, type, hasNull, nulls, stored, declared);
  }

  public Column withNulls(List<String> more) {
    return withOnlyNulls(Stream.concat(nulls.stream(), more.stream()).toList());
  }

  public Column withOnlyNulls(List<String> markers) {
    return new Column(name, type, hasNull, markers, stored, declared);
  }

  /** This column in a dialect that has a word for null. */
  public Column withRealNull() {
    return new Column(name, type, true, nulls, stored, declared);
  }

  public Column declaredAs(Declared own) {
    return new Column(name, type, hasNull, nulls, stored, own);
  }

  /** This column where rows may lack it. */
  public Column optional() {
    return declared == null
        ? this
        : declaredAs(new Declared(declared.format(), declared.type(), false));
  }

  /** This column once its Writable has given way to its text. */
  public Column withoutWritable() {
    return new Column(name, type, hasNull, nulls, null, declared);
  }

  /** A test of whether the text of a value that is not null counts as missing. */
  public Predicate<Slice> missingText() {
    byte[][] markers = markers();
    return text -> isAmong(text, markers);
  }

  /** The test for this column, where it has this place in its rows. */
  public Missing missingAt(int index) {
    byte[][] markers = markers();
    if (markers.length == 0) {
      return new Missing.OnlyNull(index);
    }
    return hasNull
        ? row -> row.isNull(index) || isAmong(row.text(index), markers)
        : row -> isAmong(row.text(index), markers);
  }

  private byte[][] markers() {
    return Stream.concat(hasNull ? Stream.empty() : Stream.of(""), nulls.stream())
        .map(text -> text.getBytes(UTF_8))
        .toArray(byte[][]::new);
  }

  private static boolean isAmong(Slice text, byte[][] markers) {
    for (byte[] marker : markers) {
      if (text.contentEquals(marker)) {
        return true;
      }
    }
    return false;
  }
}
