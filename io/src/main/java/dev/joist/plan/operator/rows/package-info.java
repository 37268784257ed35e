/** The steps of a plan that take rows one by one, and the ways in which rows enter and leave it. */
@NullMarked
package dev.joist.plan.operator.rows;

import org.jspecify.annotations.NullMarked;
