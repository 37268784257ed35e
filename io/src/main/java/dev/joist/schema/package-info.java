/** Columns, and keys made of them. */
@NullMarked
package dev.joist.schema;

import org.jspecify.annotations.NullMarked;
