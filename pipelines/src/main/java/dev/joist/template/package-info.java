/**
 * Pipelines as templates. A job file or Beam's options become the arguments of a command, checked
 * against what that command declares.
 */
@NullMarked
package dev.joist.template;

import org.jspecify.annotations.NullMarked;
