package dev.joist.format.parquet;

import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.format.WriterCalendar;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.format.FileMetaData;

/**
 * How a leaf's stored days and times become those that their writer meant.
 *
 * @param zone the zone to whose clock an INT96 is moved from UTC
 */
record CalendarRebase(WriterCalendar days, ZoneId zone) {
  static final CalendarRebase PLAIN = new CalendarRebase(WriterCalendar.PROLEPTIC, ZoneOffset.UTC);

  static CalendarRebase of(FileMetaData file, Leaf leaf) {
    Provenance writer = Provenance.of(file);
    return new CalendarRebase(
        writer.calendar(leaf),
        leaf.representation() == Representation.INT_96 ? writer.int96Zone() : ZoneOffset.UTC);
  }

  /** Corrects dates or instants that are stored as numbers. */
  void correct(Values values, ColumnType type) {
    try {
      for (int i = 0; days.legacy() && i < values.count; i++) {
        values.words[i] = days.rebase(values.words[i], type);
      }
    } catch (IOException e) {
      throw UnreadableParquet.unsupported(String.valueOf(e.getMessage()));
    }
  }

  void correct(Moment int96) {
    if (!days.rebase(int96)) {
      throw UnreadableParquet.unsupported(WriterCalendar.UNKNOWN_ZONE);
    }
    if (!zone.equals(ZoneOffset.UTC)) {
      Instant instant = Instant.EPOCH.plus(int96.day(), ChronoUnit.DAYS).plusNanos(int96.nano());
      int96.set(
          int96.day(),
          int96.nano()
              + zone.getRules().getOffset(instant).getTotalSeconds() * Moment.NANOS_PER_SECOND);
    }
  }
}
