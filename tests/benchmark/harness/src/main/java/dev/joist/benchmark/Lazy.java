package dev.joist.benchmark;

import java.io.IOException;

/** Something that is costly to make, and so is made only when a chosen tool needs it. */
interface Lazy<T> {
  T get() throws IOException;
}
