/**
 * Keys as bytes that sort: compared as unsigned bytes, encoded keys are in the order of their
 * values.
 */
@NullMarked
package dev.joist.key;

import org.jspecify.annotations.NullMarked;
