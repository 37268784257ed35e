package dev.joist.plan.operator.join;

import dev.joist.plan.physical.Source;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.source.read.FileTable;
import java.util.List;

/**
 * One input of a pass of a join.
 *
 * @param number its place in the chain, from 0; the result of earlier passes counts as the first
 * @param key what it is matched by, with types that agree with the other sides'
 */
record Side(int number, Source source, RowKey key) {
  /** Whether the first of these sides is the result of earlier passes. */
  static boolean startWithResult(List<Side> sides) {
    return sides.get(1).number() > 1;
  }

  FileTable table() {
    return source.table();
  }

  Schema schema() {
    return source.schema();
  }

  String name() {
    return schema().name();
  }

  Side withKey(RowKey other) {
    return new Side(number, source, other);
  }
}
