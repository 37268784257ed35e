package dev.joist.core.expression;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.row.IsoReader;
import dev.joist.core.row.Moment;
import java.util.List;
import java.util.Optional;

/**
 * Gives a term the type that its use demands. Untyped and quoted text is read as that type; a typed
 * value must already be of it.
 */
final class Coercion {
  /** Holds any date or timestamp that text can spell. */
  static final ColumnType ANY_MOMENT = new ColumnType.Timestamp(9, false);

  static final ColumnType ANY_TIME = new ColumnType.Time(9);
  static final ColumnType ANY_INSTANT = new ColumnType.Timestamp(9, true);

  private Coercion() {}

  static Term truth(Term term) {
    return term.type() == Plain.BOOLEAN
        ? term
        : exactly(adapting(term, "true or false"), Plain.BOOLEAN);
  }

  static Term text(Term term) {
    return term.kind() == Kind.TEXT ? term : adapting(term, "text");
  }

  /** An exact or a floating number. */
  static Term number(Term term) {
    return term.kind().isNumber()
        ? term
        : Casts.cast(adapting(term, "a number"), Plain.NUMBER, Casts.Misfit.FAILS);
  }

  static Term real(Term term) {
    return Casts.cast(
        term.kind().isNumber() ? term : adapting(term, "a number"),
        Plain.DOUBLE,
        Casts.Misfit.FAILS);
  }

  /** A count or a position, which fits a long and has no decimals. */
  static Term whole(Term term) {
    return exactly(
        term.kind().isNumber() ? term : adapting(term, "a whole number"), ColumnType.LONG);
  }

  /** A date or a timestamp. Strings are read too, since JSON has no other way to hold one. */
  static Term moment(Term term) {
    if (term.kind() == Kind.MOMENT) {
      return term;
    }
    IsoReader reader = new IsoReader();
    return (term.type() == Plain.STRING ? term : adapting(term, "a date or timestamp"))
        .map(
            ANY_MOMENT,
            (in, out) -> {
              if (!readMoment(reader, in.bytes, out)) {
                throw Misfits.of(in.bytes, term.column(), Plain.DATE);
              }
              return out;
            })
        .fallible();
  }

  /** Reads a date or a timestamp, if the text is one, and notes how it was written. */
  static boolean readMoment(IsoReader reader, Slice text, Value into) {
    if (!reader.readDateTime(text, into.moment)) {
      return false;
    }
    into.writtenAs = reader.hadOffset() ? ANY_INSTANT : reader.hadTime() ? ANY_MOMENT : Plain.DATE;
    return true;
  }

  /** The text of an argument that must be the same for all rows. */
  static String constantText(Term term, String what) {
    Value value = term.constant();
    if (value == null || term.kind() != Kind.TEXT) {
      throw new UsageException(what + " must be text in single quotes");
    }
    return value.bytes.toString();
  }

  private static Term adapting(Term term, String what) {
    if (!term.adapts()) {
      throw new UsageException(
          "expected " + what + ", but found " + term.described() + "; cast it if that is meant");
    }
    return term;
  }

  /** Converts with no rounding. */
  static Term exactly(Term term, ColumnType type) {
    if (term.type().equals(type)) {
      return term;
    }
    if (term.type() instanceof ColumnType.Int
        && type instanceof ColumnType.Int
        && Casts.holdsAll(type, term.type())) {
      return term.as(type);
    }
    return Casts.checked(term, type, Casts.converting(term.type(), type));
  }

  /** The terms under one type, as the branches of a CASE must be. */
  static List<Term> alike(List<Term> terms) {
    ColumnType type = commonType(terms);
    return terms.stream()
        .map(
            term ->
                term.adapts() && !Kind.of(type).isNumber() && Kind.of(type) != Kind.TEXT
                    ? exactly(term, type)
                    : Casts.cast(term, type, Casts.Misfit.FAILS))
        .toList();
  }

  private static ColumnType commonType(List<Term> terms) {
    List<Term> loose = terms.stream().filter(term -> term.adapts() && !term.isBareNull()).toList();
    Optional<ColumnType> typed =
        terms.stream().filter(term -> !term.adapts()).map(Term::type).reduce(Coercion::commonType);
    if (typed.isPresent()) {
      return Kind.of(typed.get()) == Kind.EXACT && !loose.isEmpty() ? Plain.NUMBER : typed.get();
    }
    // Untyped text that is empty counts as missing, so only a string can hold ''.
    boolean hasEmpty =
        loose.stream()
            .map(Term::constant)
            .anyMatch(value -> value != null && value.bytes.length() == 0);
    return !hasEmpty && loose.stream().anyMatch(term -> term.type() == Plain.UNTYPED)
        ? Plain.UNTYPED
        : Plain.STRING;
  }

  private static ColumnType commonType(ColumnType a, ColumnType b) {
    Optional<ColumnType> wide = ColumnTypes.widen(a, b);
    if (wide.isPresent()) {
      return wide.get();
    }
    if (Kind.of(a).isNumber() && Kind.of(b).isNumber()) {
      return Plain.DOUBLE;
    }
    if (Kind.of(a) == Kind.MOMENT && Kind.of(b) == Kind.MOMENT) {
      ColumnType finer = Moment.nanosPerUnit(a) < Moment.nanosPerUnit(b) ? a : b;
      return new ColumnType.Timestamp(((ColumnType.Timestamp) finer).digits(), true);
    }
    throw new UsageException(
        "the values must have one type, but are " + a + " and " + b + "; cast one of them");
  }
}
