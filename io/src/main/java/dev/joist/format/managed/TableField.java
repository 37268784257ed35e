package dev.joist.format.managed;

import dev.joist.core.row.ColumnType;
import java.io.Serializable;
import java.util.List;

/**
 * A column of a managed table, or a part of one.
 *
 * @param id unique in its table
 * @param storedNames what files call it, where they are not matched by id
 * @param initial its value in a file that lacks it
 * @param isUuid whether it is a string that files may hold as 16 bytes
 * @param inner a struct's members, a list's element, or a map's key and value
 */
public record TableField(
    int id,
    String name,
    ColumnType type,
    List<String> storedNames,
    Constant initial,
    boolean isUuid,
    List<TableField> inner)
    implements Serializable {

  /** A field that is not nested, has no default, and has always had this name. */
  public static TableField of(int id, String name, ColumnType type) {
    return new TableField(id, name, type, List.of(name), Constant.NULL, false, List.of());
  }
}
