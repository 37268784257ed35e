/** Test data. */
@NullMarked
package dev.joist.generate;

import org.jspecify.annotations.NullMarked;
