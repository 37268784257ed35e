package dev.joist.output;

import dev.joist.dataset.Layout;
import dev.joist.format.Container;
import dev.joist.format.RowEncoder;
import java.io.Serializable;

/** How the rows of a job become the bytes of its output. */
public record RowFormat(Layout layout, Container container, Encoders encoders)
    implements Serializable {
  /** Makes a {@link RowEncoder} for each thread that needs one. */
  @FunctionalInterface
  public interface Encoders extends Serializable {
    RowEncoder create();
  }
}
