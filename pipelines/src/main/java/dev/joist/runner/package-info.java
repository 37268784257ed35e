/** Choosing and driving a runner. No other package knows which one runs a job. */
@NullMarked
package dev.joist.runner;

import org.jspecify.annotations.NullMarked;
