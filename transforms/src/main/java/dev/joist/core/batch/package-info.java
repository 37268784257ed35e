/** Rows in batches of columns: the form that they have from a reader up to the shuffle. */
@NullMarked
package dev.joist.core.batch;

import org.jspecify.annotations.NullMarked;
