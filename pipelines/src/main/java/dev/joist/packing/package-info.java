/** Many small files as the records of a few SequenceFiles and back, and a MapFile's lost index. */
@NullMarked
package dev.joist.packing;

import org.jspecify.annotations.NullMarked;
