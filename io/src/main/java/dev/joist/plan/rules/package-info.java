/**
 * Rules that rewrite a logical plan into one that reads and moves less. A rule never changes a
 * successful result or a node's schema, and never makes a good job fail.
 */
@NullMarked
package dev.joist.plan.rules;

import org.jspecify.annotations.NullMarked;
