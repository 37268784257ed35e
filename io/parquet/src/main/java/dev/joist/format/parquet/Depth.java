package dev.joist.format.parquet;

/** How much of a page is decoded. */
enum Depth {
  /** All of it, once it has passed its checksum. */
  WHOLE,

  /**
   * About as much as the range needs, unchecked, since one page may be all of a row group's column.
   * If that was too little, the page seems damaged.
   */
  GLANCE
}
