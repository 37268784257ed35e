package dev.joist.block;

/** How blocks are stored in the shuffle and in spill files. */
public enum BlockCompression {
  NONE,
  SNAPPY
}
