/** Groups in order: their first rows, their aggregates, and window functions over their rows. */
@NullMarked
package dev.joist.plan.operator.group;

import org.jspecify.annotations.NullMarked;
