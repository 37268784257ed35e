/** What the operations of a plan share. Each has a package below this one. */
@NullMarked
package dev.joist.plan.operator;

import org.jspecify.annotations.NullMarked;
