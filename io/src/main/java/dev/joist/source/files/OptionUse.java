package dev.joist.source.files;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.options.ReadOptions;
import dev.joist.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which reading options the files of some inputs took. One that none of them took is refused. */
public final class OptionUse {
  private final Set<String> taken = new HashSet<>();
  private @Nullable String example;
  private boolean headerless;

  /** Notes a file that its format opened by itself. */
  void addFile(Schema file, ReadOptions options) {
    Format format = Formats.of(file);
    Set<String> own = format.readOptions(file);
    headerless |= own.contains("--skip-lines");
    add(file.name() + " is read as " + format.word(), own, format, options);
  }

  /** Notes a part of a dataset. */
  void addPart(Schema part, ReadOptions options) {
    Format format = Formats.of(part);
    add(
        part.name() + " is read as its dataset's manifest says",
        format.partOptions(part),
        format,
        options);
  }

  /** Notes a table whose store says how it is read, and which takes only these options. */
  void addTable(Schema table, Set<String> options) {
    example = example == null ? table.name() + " is not a file" : example;
    taken.addAll(options);
  }

  private void add(String description, Set<String> own, Format format, ReadOptions options) {
    example = example == null ? description : example;
    taken.addAll(own);
    String asked = options.format();
    if (asked != null && suits(Formats.named(asked), format)) {
      taken.add("--input-format");
    }
  }

  /**
   * The data of a MapFile is a SequenceFile, so either name will do for both. And a count of words
   * asks for lines wherever a file does not decide for itself.
   */
  private static boolean suits(Format asked, Format found) {
    return asked.equals(found)
        || asked.word().equals("lines")
        || (asked.has(Format.Trait.HADOOP) && found.has(Format.Trait.HADOOP));
  }

  /**
   * Refuses an option that had no effect on the files of any of these. With no files, nothing could
   * have.
   */
  public static void check(ReadOptions options, List<OptionUse> uses) {
    Optional<OptionUse> first = uses.stream().filter(use -> use.example != null).findFirst();
    for (String option : options.stated()) {
      if (first.isPresent()
          && uses.stream().noneMatch(use -> use.taken.contains(option) || use.example == null)) {
        throw new UsageException(
            "%s has no effect here: %s; %s"
                .formatted(
                    mark(option),
                    first.get().example,
                    option.equals("--header") && first.get().headerless
                        ? mark("say --skip-lines 1, or give --input-format csv or tsv")
                        : "leave it out"));
      }
    }
  }
}
