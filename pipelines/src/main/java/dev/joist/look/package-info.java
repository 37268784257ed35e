/** The commands that only look at data. They start no runner. */
@NullMarked
package dev.joist.look;

import org.jspecify.annotations.NullMarked;
