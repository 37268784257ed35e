package dev.joist.format.parquet;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.storage.Storage;
import org.apache.hadoop.fs.Path;

/** Why a file cannot be read, from code that does not know which file it is reading. */
final class UnreadableParquet extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String verdict;

  private UnreadableParquet(String verdict, String problem) {
    super(problem);
    this.verdict = verdict;
  }

  static UnreadableParquet damaged(String problem) {
    return new UnreadableParquet("is damaged", problem);
  }

  /** The file may be sound, but uses something that cannot be read exactly. */
  static UnreadableParquet unsupported(String problem) {
    return new UnreadableParquet("cannot be read", problem);
  }

  static UnreadableParquet pastLimit(String what, int limit) {
    return unsupported(what + " is larger than the limit of " + (limit >> 20) + " MiB");
  }

  static UnreadableParquet shortPage() {
    return damaged("a page ends before its values do");
  }

  UnreadableParquet inColumn(String name) {
    return new UnreadableParquet(
        verdict, "in column " + Slice.of(name).quoted() + ", " + getMessage());
  }

  BadDataException in(Path file) {
    return new BadDataException(Storage.display(file) + " " + verdict + ": " + getMessage(), this);
  }
}
