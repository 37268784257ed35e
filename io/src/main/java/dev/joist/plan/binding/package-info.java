/** Plans as users write them, and their binding to files and columns. */
@NullMarked
package dev.joist.plan.binding;

import org.jspecify.annotations.NullMarked;
