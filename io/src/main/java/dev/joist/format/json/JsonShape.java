package dev.joist.format.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.schema.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the values in one place of some rows have in common. A {@link ShapeFinder} grows it; once
 * that is done, it never changes.
 */
final class JsonShape implements Serializable {
  /** The kinds of value. Null fits them all. */
  enum Kind {
    /** Nothing but nulls so far. */
    NULL,
    STRING,
    NUMBER,
    /** Numbers, of which some are NaN or infinite. */
    DOUBLE,
    BOOLEAN,
    ARRAY,
    OBJECT,
    /** Values of several kinds, or too intricate ones. They stay JSON. */
    ANY;

    static Kind of(JsonParser value) throws IOException {
      return switch (value.currentToken()) {
        case VALUE_STRING -> STRING;
        case VALUE_NUMBER_INT -> NUMBER;
        case VALUE_NUMBER_FLOAT -> value.isNaN() ? DOUBLE : NUMBER;
        case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
        case START_ARRAY -> ARRAY;
        case START_OBJECT -> OBJECT;
        default -> NULL;
      };
    }
  }

  /** The name under which an array keeps the shape of its elements. */
  static final String ELEMENT = "";

  private static final int MAX_DOUBLE_CHARS = 400;

  private Kind kind = Kind.NULL;
  private Map<String, JsonShape> members = Map.of();

  /** The shape that every value fits. */
  static JsonShape any() {
    JsonShape shape = new JsonShape();
    shape.admit(Kind.ANY);
    return shape;
  }

  Kind kind() {
    return kind;
  }

  /** An object's members, in the order in which they first appeared. */
  Map<String, JsonShape> members() {
    return members;
  }

  /** Takes in a value of some kind. */
  void admit(Kind other) {
    if (other != kind && EnumSet.of(kind, other).equals(EnumSet.of(Kind.NUMBER, Kind.DOUBLE))) {
      kind = Kind.DOUBLE;
    } else if (other != kind && other != Kind.NULL) {
      kind = kind == Kind.NULL ? other : Kind.ANY;
      members = kind == Kind.OBJECT || kind == Kind.ARRAY ? new LinkedHashMap<>() : Map.of();
      if (kind == Kind.ARRAY) {
        members.put(ELEMENT, new JsonShape());
      }
    }
  }

  JsonShape element() {
    return requireNonNull(members.get(ELEMENT));
  }

  /**
   * Whether the value at the parser fits. Either way, the parser moves to the value's last token.
   */
  boolean fits(JsonParser parser) throws IOException {
    Kind found = Kind.of(parser);
    if (found != kind) {
      parser.skipChildren();
      return found == Kind.NULL
          || kind == Kind.ANY
          || (kind == Kind.DOUBLE && found == Kind.NUMBER && isDouble(parser.getText()));
    }
    boolean fits = true;
    if (kind == Kind.ARRAY) {
      JsonShape element = element();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        fits &= element.fits(parser);
      }
    } else if (kind == Kind.OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        JsonShape member = members.get(name);
        parser.nextToken();
        if (member == null) {
          parser.skipChildren();
        }
        fits &= member != null && member.fits(parser);
      }
    }
    return fits;
  }

  /** Whether the nearest double has all of a number's digits. */
  private static boolean isDouble(String number) {
    double nearest = Double.parseDouble(number);
    if (Double.isInfinite(nearest) || number.length() > MAX_DOUBLE_CHARS) {
      return false;
    }
    try {
      BigDecimal written = new BigDecimal(number).stripTrailingZeros();
      MathContext digits = new MathContext(written.precision(), RoundingMode.HALF_EVEN);
      return new BigDecimal(nearest).round(digits).compareTo(written) == 0;
    } catch (NumberFormatException hugeExponent) {
      return false;
    }
  }

  /** Whether some place in it holds doubles. */
  boolean hasDoubles() {
    return kind == Kind.DOUBLE || members.values().stream().anyMatch(JsonShape::hasDoubles);
  }

  /** The type of a column of this shape. A struct needs a member, so empty objects stay JSON. */
  ColumnType type() {
    return switch (kind) {
      case NULL, STRING -> Plain.STRING;
      case NUMBER -> Plain.NUMBER;
      case DOUBLE -> Plain.DOUBLE;
      case BOOLEAN -> Plain.BOOLEAN;
      case ANY -> Plain.JSON;
      case ARRAY -> new ColumnType.ListOf(element().type());
      case OBJECT ->
          members.isEmpty()
              ? Plain.JSON
              : new ColumnType.Struct(
                  List.copyOf(members.keySet()),
                  members.values().stream().map(JsonShape::type).toList());
    };
  }

  /** The order of the members counts, since it is that of the columns. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof JsonShape shape
        && kind == shape.kind
        && List.copyOf(members.entrySet()).equals(List.copyOf(shape.members.entrySet()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, members);
  }

  /** Whether a name, or a path such as {@code user.id}, leads to a member that has had a value. */
  boolean knows(String reference) {
    String wanted = Schema.normal(reference);
    for (Map.Entry<String, JsonShape> member : members.entrySet()) {
      String name = Schema.normal(member.getKey());
      JsonShape shape = member.getValue();
      if (wanted.equals(name)
          ? shape.kind != Kind.NULL
          : wanted.startsWith(name + ".") && shape.knows(wanted.substring(name.length() + 1))) {
        return true;
      }
    }
    return false;
  }
}
