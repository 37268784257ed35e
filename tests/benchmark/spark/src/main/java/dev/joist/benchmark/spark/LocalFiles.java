package dev.joist.benchmark.spark;

import org.apache.hadoop.fs.RawLocalFileSystem;

/**
 * The local disk without checksum files. Iceberg asks for the scheme, which Hadoop's class lacks.
 */
final class LocalFiles extends RawLocalFileSystem {
  @Override
  public String getScheme() {
    return "file";
  }
}
