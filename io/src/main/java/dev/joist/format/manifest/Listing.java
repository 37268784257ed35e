package dev.joist.format.manifest;

import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** How a reader looks at folders that a job may be changing. */
public interface Listing {
  /** To be called before a folder is first looked into, or is taken to be missing. */
  void watch(Path folder) throws IOException;

  /** The entries of a folder, less those that it {@link #hides}. */
  FileStatus[] list(Path folder) throws IOException;

  /** Whether a file is there, but is of a version that is yet to come or has been replaced. */
  boolean hides(Path file);
}
