package dev.joist.format.orc;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.Packed;
import dev.joist.core.row.PackedRow;
import dev.joist.core.row.ValueText;
import dev.joist.format.Unions;
import dev.joist.format.Utf8Check;
import java.math.BigInteger;
import org.apache.orc.TypeDescription;
import org.apache.orc.TypeDescription.Category;
import org.apache.orc.storage.ql.exec.vector.expressions.StringExpr;

/** Refuses a value that ORC's writer would cut or change. It belongs to one thread. */
@FunctionalInterface
interface ValueCheck {
  /** The check for a type that holds all values of its column type. */
  ValueCheck NONE = value -> {};

  /** Makes the row a bad one if the value does not fit. */
  void check(Slice value);

  static ValueCheck of(TypeDescription type) {
    return switch (type.getCategory()) {
      case STRING -> Utf8Check::require;
      case CHAR, VARCHAR ->
          value -> require(fitsLength(type, Utf8Check.require(value)), type, value);
      case DATE -> value -> require(value.length() <= Integer.BYTES, type, value);
      case LONG ->
          Timestamps.isSparkLocal(type)
              ? value -> require(Packed.isLong(value), type, value)
              : NONE;
      case DECIMAL -> decimals(type);
      case TIMESTAMP, TIMESTAMP_INSTANT -> timestamps(type);
      case LIST, MAP, STRUCT -> nested(type);
      case UNION -> union(type);
      default -> NONE;
    };
  }

  private static void require(boolean fits, TypeDescription type, Slice value) {
    if (!fits) {
      ByteSink text = new ByteSink();
      ValueText.write(OrcTypes.of(type), value, text);
      throw new BadDataException("ORC's %s cannot hold %s".formatted(type, text.slice().quoted()));
    }
  }

  /** A char is padded with spaces, so any at its end are lost. */
  private static boolean fitsLength(TypeDescription type, Slice text) {
    boolean padded =
        type.getCategory() == Category.CHAR
            && text.length() > 0
            && text.array()[text.end() - 1] == ' ';
    return !padded
        && StringExpr.characterCount(text.array(), text.start(), text.length())
            <= type.getMaxLength();
  }

  /** Another file may have held more digits than its type said. */
  private static ValueCheck decimals(TypeDescription type) {
    BigInteger limit = BigInteger.TEN.pow(type.getPrecision());
    long most = limit.subtract(BigInteger.ONE).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    return value -> {
      boolean small =
          Packed.isLong(value) && Packed.getLong(value) >= -most && Packed.getLong(value) <= most;
      require(small || Packed.getBig(value).abs().compareTo(limit) < 0, type, value);
    };
  }

  /**
   * Seconds are stored rounded towards 1970, so the second before it would read as the one after.
   */
  private static ValueCheck timestamps(TypeDescription type) {
    ColumnType own = OrcTypes.of(type);
    Moment moment = new Moment();
    return value -> {
      moment.setPacked(value, own);
      boolean lastSecond =
          moment.day() == -1 && moment.nano() >= Moment.NANOS_PER_DAY - 999_000_000;
      require(
          !lastSecond && Math.abs(moment.day()) < Long.MAX_VALUE / Vectors.MILLIS_PER_DAY,
          type,
          value);
    };
  }

  private static ValueCheck nested(TypeDescription type) {
    ValueCheck[] inner = type.getChildren().stream().map(ValueCheck::of).toArray(ValueCheck[]::new);
    Packed.Fields fields = new Packed.Fields();
    return value -> {
      fields.reset(value);
      for (int i = 0; fields.hasNext(); i++) {
        Slice field = fields.next();
        if (field != null) {
          inner[i % inner.length].check(field);
        }
      }
    };
  }

  private static ValueCheck union(TypeDescription type) {
    ValueCheck each = nested(type);
    PackedRow members = new PackedRow(type.getChildren().stream().map(OrcTypes::of).toList());
    return value -> {
      Unions.chosen(members.set(value), type.getChildren().size());
      each.check(value);
    };
  }
}
