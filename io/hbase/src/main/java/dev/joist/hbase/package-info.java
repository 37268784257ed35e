/**
 * HBase on the data path. {@link dev.joist.hbase.HBaseInput} makes a table of its regions, and
 * {@link dev.joist.hbase.BulkLoad} is a destination that turns sorted partitions into HFiles.
 */
@NullMarked
package dev.joist.hbase;

import org.jspecify.annotations.NullMarked;
