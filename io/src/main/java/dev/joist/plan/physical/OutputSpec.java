package dev.joist.plan.physical;

import static java.util.Objects.requireNonNullElse;

import dev.joist.format.Format;
import dev.joist.format.Layout;
import dev.joist.format.manifest.FolderSpellings;
import dev.joist.format.packed.PackedFormat;
import dev.joist.options.WriteOptions;
import java.util.List;

/**
 * What is asked of the files that some rows become.
 *
 * @param folders the columns that become partition folders
 * @param spellings how an existing table spells each of them; empty if there is none
 */
public record OutputSpec(
    Format format,
    WriteOptions options,
    Shape shape,
    List<String> folders,
    List<FolderSpellings> spellings) {
  public OutputSpec(Format format, WriteOptions options, Shape shape, List<String> folders) {
    this(format, options, shape, folders, List.of());
  }

  public OutputSpec(Format format, WriteOptions options, Shape shape) {
    this(format, options, shape, List.of());
  }

  /** How many files there are. */
  public enum Shape {
    DATASET,
    ONE_FILE,
    /** Parts in partition folders. */
    FOLDERS
  }

  /** For the rows that one job leaves for the next. */
  public static final OutputSpec PACKED =
      new OutputSpec(PackedFormat.INSTANCE, WriteOptions.DEFAULT, Shape.ONE_FILE);

  OutputSpec with(WriteOptions others) {
    return new OutputSpec(format, others, shape, folders, spellings);
  }

  /** With the codec and the delimiter of stored files of its format, where the call names none. */
  OutputSpec like(Layout stored) {
    if (!stored.format().equals(format)) {
      return this;
    }
    WriteOptions taken =
        options.codec() == null && stored.codec().canWrite()
            ? options.withCodec(stored.codec())
            : options;
    if (format.has(Format.Trait.DELIMITED)) {
      taken =
          taken
              .withHeader(taken.header() && stored.header())
              .withDelimiter(
                  requireNonNullElse(taken.delimiter(), (char) stored.dialect().delimiter()));
    }
    return with(taken);
  }
}
