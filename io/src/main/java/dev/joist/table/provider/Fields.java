package dev.joist.table.provider;

import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.Schema.FieldType;

/**
 * Makes the fields of a configuration. All are nullable, even required ones: some SDKs send no
 * other kind, and a missing value then gets an error of ours.
 */
final class Fields {
  private Fields() {}

  static Field text(String name, String description) {
    return field(name, FieldType.STRING, description);
  }

  static Field texts(String name, String description) {
    return field(name, FieldType.array(FieldType.STRING), description);
  }

  static Field flag(String name, String description) {
    return field(name, FieldType.BOOLEAN, description);
  }

  static Field number(String name, String description) {
    return field(name, FieldType.INT64, description);
  }

  private static Field field(String name, FieldType type, String description) {
    return Field.nullable(name, type).withDescription(description);
  }
}
