/**
 * The logical plan: a graph of immutable {@link dev.joist.plan.logical.Node}s whose columns are
 * known. It says what the rows are, and nothing of jobs or runners.
 */
@NullMarked
package dev.joist.plan.logical;

import org.jspecify.annotations.NullMarked;
