/** Samples of a table, taken on the client, for its size, its keys and its values. */
@NullMarked
package dev.joist.source.sample;

import org.jspecify.annotations.NullMarked;
