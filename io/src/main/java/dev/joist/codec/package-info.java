/** Compression, in the forms that Hadoop reads and writes, without its native library. */
@NullMarked
package dev.joist.codec;

import org.jspecify.annotations.NullMarked;
