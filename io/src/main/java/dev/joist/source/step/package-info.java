/** What is done to each row by itself: filters, casts and moved columns. */
@NullMarked
package dev.joist.source.step;

import org.jspecify.annotations.NullMarked;
