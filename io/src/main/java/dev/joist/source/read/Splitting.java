package dev.joist.source.read;

/** How files are cut into splits. */
@FunctionalInterface
public interface Splitting {
  /** Sizes that suit each kind of file. */
  Splitting AUTO = file -> file.access().splitBytes(file.data().length());

  /** The stored bytes in each split of this file. */
  long splitBytes(TableFile file);

  /** One size for all files that can be split. */
  static Splitting of(long bytes) {
    return file -> file.data().splittable() ? bytes : Long.MAX_VALUE;
  }
}
