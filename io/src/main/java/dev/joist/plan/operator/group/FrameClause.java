package dev.joist.plan.operator.group;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNullElse;

import dev.joist.UsageException;
import dev.joist.core.operator.Frame;
import dev.joist.plan.operator.Distance;
import dev.joist.schema.RowKey;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is written in {@code over (...)}: a {@link Frame} over rows in ascending order. */
record FrameClause(Frame frame) implements Serializable {
  static final FrameClause RUNNING = new FrameClause(Frame.RUNNING);

  private static final Pattern FORM =
      Pattern.compile("(rows|range) (?:between (.+) and (.+)|(.+))");
  private static final Pattern OFFSET = Pattern.compile("(.+) (preceding|following)");
  private static final Pattern INTERVAL =
      Pattern.compile("interval ?'? ?([0-9]{1,9}(?:\\.[0-9]{1,9})?)'? ?([a-z]+?)s? ?'?");

  /** The units of fixed length. */
  private static final Map<String, Duration> UNITS =
      Map.of(
          "week",
          Duration.ofDays(7),
          "day",
          Duration.ofDays(1),
          "hour",
          Duration.ofHours(1),
          "minute",
          Duration.ofMinutes(1),
          "second",
          Duration.ofSeconds(1),
          "millisecond",
          Duration.ofMillis(1),
          "microsecond",
          Duration.ofNanos(1000));

  static FrameClause parse(String written) {
    if (written.isEmpty()) {
      return new FrameClause(Frame.WHOLE);
    }
    Matcher form = FORM.matcher(written.toLowerCase(Locale.ROOT).replaceAll("\\s+", " "));
    if (!form.matches()) {
      throw new UsageException(
          mark("over (%s) is not a frame such as (), (rows between 6 preceding and current row) or (range between interval 6 day preceding and current row); the rows are the group's, in its --order")
              .formatted(written));
    }
    boolean byRows = form.group(1).equals("rows");
    String start = requireNonNullElse(form.group(2), form.group(4));
    String end = requireNonNullElse(form.group(3), "current row");
    Frame frame = new Frame(bound(start, byRows), bound(end, byRows));
    if (frame.start() == Frame.Edge.LAST
        || frame.end() == Frame.Edge.FIRST
        || direction(start) > direction(end)) {
      throw new UsageException("over (%s) ends before it starts".formatted(written));
    }
    return new FrameClause(frame);
  }

  private static int direction(String bound) {
    return bound.endsWith("preceding") ? -1 : bound.endsWith("following") ? 1 : 0;
  }

  private static Frame.Bound bound(String text, boolean byRows) {
    if (text.equals("current row")) {
      return byRows ? new Frame.Rows(0) : new Frame.Peers();
    }
    Matcher offset = OFFSET.matcher(text);
    if (!offset.matches()) {
      throw new UsageException(
          "'%s' is no end of a frame; write current row, or a distance or unbounded before preceding or following"
              .formatted(text));
    }
    String amount = offset.group(1);
    if (amount.equals("unbounded")) {
      return direction(text) < 0 ? Frame.Edge.FIRST : Frame.Edge.LAST;
    }
    if (!byRows) {
      return new Frame.Value(direction(text), distance(amount).tolerance(), false);
    }
    if (!amount.matches("[0-9]{1,18}")) {
      throw new UsageException(
          "a frame of rows reaches a whole number of them, not '%s'; for a distance, write range"
              .formatted(amount));
    }
    return new Frame.Rows(direction(text) * Long.parseLong(amount));
  }

  private static Distance distance(String amount) {
    Matcher interval = INTERVAL.matcher(amount);
    if (!interval.matches()) {
      return Distance.parse("range", amount);
    }
    Duration unit = UNITS.get(interval.group(2));
    if (unit == null) {
      throw new UsageException(
          "a frame's '%s' must have a fixed length; give it in weeks, days, hours, minutes or seconds"
              .formatted(amount));
    }
    return Distance.of("range", amount, new BigDecimal(interval.group(1)), unit);
  }

  /** The distances that it measures in the group's order. */
  Stream<Distance> distances() {
    return Stream.of(frame.start(), frame.end())
        .flatMap(
            bound ->
                bound instanceof Frame.Value value
                    ? Stream.of(new Distance(value.distance()))
                    : Stream.empty());
  }

  /** The frame for rows in this order. */
  Frame in(RowKey order) {
    return new Frame(in(order, frame.start()), in(order, frame.end()));
  }

  private static Frame.Bound in(RowKey order, Frame.Bound bound) {
    return bound instanceof Frame.Value value
        ? new Frame.Value(value.direction(), value.distance(), order.fields().get(0).descending())
        : bound;
  }
}
