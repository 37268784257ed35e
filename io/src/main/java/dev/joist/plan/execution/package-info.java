/** Runs the jobs of a plan: one by one, or as one pipeline. */
@NullMarked
package dev.joist.plan.execution;

import org.jspecify.annotations.NullMarked;
