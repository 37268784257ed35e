package dev.joist.format;

import java.util.List;

/**
 * The number by which a table format knows a stored field, whatever it is called.
 *
 * @param inner those of a struct's members, a list's element, or a map's key and value
 */
public record FieldId(int id, List<FieldId> inner) {
  /** The id of a field that has none. */
  public static final int NONE = -1;

  /** One of some fields, which may be missing altogether where no ids are stored. */
  public static FieldId at(List<FieldId> fields, int place) {
    return place < fields.size() ? fields.get(place) : new FieldId(NONE, List.of());
  }
}
