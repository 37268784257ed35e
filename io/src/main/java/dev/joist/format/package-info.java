/** What a file format must provide: rows out of files, and files out of rows. */
@NullMarked
package dev.joist.format;

import org.jspecify.annotations.NullMarked;
