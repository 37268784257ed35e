/**
 * The library's doors to files: {@link dev.joist.files.SequenceFiles} and {@link
 * dev.joist.files.SortedBuckets}. They give types to what the commands read and write as bytes.
 */
@NullMarked
package dev.joist.files;

import org.jspecify.annotations.NullMarked;
