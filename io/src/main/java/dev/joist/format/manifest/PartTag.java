package dev.joist.format.manifest;

import dev.joist.format.Layout;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What follows the number in the name of a part on an object store, so that no name is ever used
 * twice there: {@code part-r-00007-JOB-ATTEMPT}, each in 16 hex digits.
 */
public record PartTag(String job, String attempt) {
  private static final Pattern NAME =
      Pattern.compile("(part-r-\\d+)-(\\p{XDigit}{16})-(\\p{XDigit}{16})((?:\\..*)?)");

  /** The tag in a part's name, if it has one. */
  public static Optional<PartTag> of(String name) {
    Matcher match = NAME.matcher(name);
    return match.matches()
        ? Optional.of(new PartTag(match.group(2), match.group(3)))
        : Optional.empty();
  }

  /** A part's name with this tag. */
  public String addTo(String name) {
    return name.replaceFirst("\\d+", "$0-" + job + "-" + attempt);
  }

  static String without(String name) {
    Matcher match = NAME.matcher(name);
    return match.matches() ? match.group(1) + match.group(4) : name;
  }

  /** Whether a job may have given this name to a part. */
  static boolean isName(String name, String job, Layout layout, int partition) {
    return of(name).filter(tag -> tag.job.equals(job)).isPresent()
        && without(name).equals(layout.partName(partition, partition + 1));
  }
}
