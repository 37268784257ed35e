/** The changes between two versions of a keyed table, and a table with changes applied. */
@NullMarked
package dev.joist.plan.operator.change;

import org.jspecify.annotations.NullMarked;
