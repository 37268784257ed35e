/** Where files live: Hadoop's file systems, and the settings that reach them. */
@NullMarked
package dev.joist.storage;

import org.jspecify.annotations.NullMarked;
