/** The physical plan: a graph of jobs, and the Beam steps that each becomes. */
@NullMarked
package dev.joist.plan.physical;

import org.jspecify.annotations.NullMarked;
