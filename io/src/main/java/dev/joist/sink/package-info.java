/** Writing: rows into parts, parts into a staging folder, and the commit that publishes them. */
@NullMarked
package dev.joist.sink;

import org.jspecify.annotations.NullMarked;
