package dev.joist.format.parquet;

import dev.joist.core.row.ColumnType;
import dev.joist.format.FieldId;
import java.util.List;

/**
 * How a value lies in leaves, whichever of Parquet's old and new ways its schema has of saying so.
 *
 * @param id its field id, or {@link FieldId#NONE}
 * @param optional whether it may be null
 * @param definition the least definition level at which it is not null. A list or a map has entries
 *     from the next level on
 * @param repetition the repetition level that starts a further entry; zero unless it is a list or a
 *     map
 * @param fields a struct's members, a list's element, or a map's key and value; none for a leaf
 * @param leaves all that it has, in their order
 */
record SchemaNode(
    int id,
    ColumnType type,
    boolean optional,
    int definition,
    int repetition,
    List<SchemaNode> fields,
    List<Leaf> leaves) {
  static SchemaNode of(
      int id,
      ColumnType type,
      boolean optional,
      int definition,
      int repetition,
      List<SchemaNode> fields) {
    return new SchemaNode(
        id,
        type,
        optional,
        definition,
        repetition,
        fields,
        fields.stream().flatMap(field -> field.leaves.stream()).toList());
  }

  FieldId fieldId() {
    return new FieldId(id, fields.stream().map(SchemaNode::fieldId).toList());
  }

  boolean isLeaf() {
    return fields.isEmpty();
  }

  boolean repeats() {
    return repetition > 0;
  }

  Leaf first() {
    return leaves.get(0);
  }
}
