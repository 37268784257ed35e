/** The errors that Joist reports. */
@NullMarked
package dev.joist;

import org.jspecify.annotations.NullMarked;
