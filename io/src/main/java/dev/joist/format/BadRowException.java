package dev.joist.format;

import dev.joist.BadDataException;

/** One row is bad, and the rows after it can still be read. */
public final class BadRowException extends BadDataException {
  private final String file;
  private final String place;
  private final String problem;
  private final byte[] row;

  /**
   * Describes a bad row.
   *
   * @param place such as {@code line 12} or {@code offset 4096}
   * @param problem what is wrong and what to do, starting in lower case
   * @param row the row as it stands in the file
   */
  public BadRowException(String file, String place, String problem, byte[] row) {
    super(file + ", " + place + ": " + problem);
    this.file = file;
    this.place = place;
    this.problem = problem;
    this.row = row;
  }

  public String file() {
    return file;
  }

  public String place() {
    return place;
  }

  public String problem() {
    return problem;
  }

  public byte[] row() {
    return row;
  }
}
