/** The files of tables whose metadata says which files count, and how their rows are read. */
@NullMarked
package dev.joist.format.managed;

import org.jspecify.annotations.NullMarked;
