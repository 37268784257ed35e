/** Records that come from no table: whole files, and generated ones. */
@NullMarked
package dev.joist.plan.operator.pack;

import org.jspecify.annotations.NullMarked;
