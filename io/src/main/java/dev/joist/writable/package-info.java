/** Hadoop's Writables, handled as their serialized bytes. */
@NullMarked
package dev.joist.writable;

import org.jspecify.annotations.NullMarked;
