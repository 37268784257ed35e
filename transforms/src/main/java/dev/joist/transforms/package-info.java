/**
 * The library: {@link dev.joist.transforms.TotalSort}, {@link dev.joist.transforms.SecondarySort}
 * and {@link dev.joist.transforms.Join}, for bounded collections of any element type that has a
 * coder. Each encodes its elements into blocks, and leaves the rest to the byte-level core.
 */
@NullMarked
package dev.joist.transforms;

import org.jspecify.annotations.NullMarked;
