/** Finds an input's files and partition folders, and makes one table of them. */
@NullMarked
package dev.joist.source.files;

import org.jspecify.annotations.NullMarked;
