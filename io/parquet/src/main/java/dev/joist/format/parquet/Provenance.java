package dev.joist.format.parquet;

import static java.util.Objects.requireNonNullElse;

import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.format.WriterCalendar;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;

/**
 * Which program wrote a file, and so what its dates and INT96 timestamps mean.
 *
 * @param said the footer's key-value metadata
 * @param root the name of the schema's root
 */
record Provenance(Map<String, String> said, String root, String createdBy) {
  static final ColumnType.Timestamp LOCAL = new ColumnType.Timestamp(9, false);
  private static final ColumnType.Timestamp HIVE_INSTANT = new ColumnType.Timestamp(9, true);
  private static final ColumnType.Timestamp SPARK_INSTANT = new ColumnType.Timestamp(6, true);

  /** All that INT96 can mean. Those that fit INT64 worst come first. */
  static final List<ColumnType.Timestamp> INT96_TYPES = List.of(HIVE_INSTANT, LOCAL, SPARK_INSTANT);

  private static final String JOIST_INT96 = "joist.int96";
  private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";
  private static final String HIVE_ROOT = "hive_schema";
  private static final String HIVE_ZONE = "writer.time.zone";
  private static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  static Provenance of(FileMetaData file) {
    Map<String, String> said = new HashMap<>();
    if (file.isSetKey_value_metadata()) {
      file.key_value_metadata.forEach(
          pair -> said.put(pair.key, requireNonNullElse(pair.value, "")));
    }
    return new Provenance(
        said,
        file.schema.isEmpty() ? "" : file.schema.get(0).name,
        requireNonNullElse(file.created_by, ""));
  }

  /** Makes the footer of a new file say what its values mean, to Hive and to Joist. */
  static void sign(FileMetaData footer, FileSchema schema) {
    Map<String, String> said = new TreeMap<>(Map.of(HIVE_PROLEPTIC, "true"));
    String program = "joist";
    for (Leaf leaf : schema.leaves()) {
      if (leaf.representation() == Representation.INT_96) {
        said.put(JOIST_INT96, leaf.type().toString());
        if (leaf.type().equals(LOCAL)) {
          said.put(HIVE_ZONE, "UTC");
        } else {
          // Hive takes INT96 for UTC only if the program's name starts so.
          program = "parquet-mr-joist";
        }
      }
    }
    said.forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    // Readers parse this as a name and a version, and distrust statistics if they cannot.
    footer.setCreated_by(
        program
            + " version "
            + requireNonNullElse(
                Provenance.class.getPackage().getImplementationVersion(), "unknown"));
  }

  /** Arrow copies the keys of the file that it read, so beside its own they say nothing. */
  private boolean isSpark() {
    return root.equals("spark_schema")
        || (!said.containsKey(ColumnNotes.ARROW)
            && (said.containsKey(WriterCalendar.SPARK_VERSION) || said.containsKey(SPARK_SCHEMA)));
  }

  private boolean namesZone() {
    return said.containsKey(HIVE_ZONE) && !said.containsKey(ColumnNotes.ARROW);
  }

  /** Spark and Hive store UTC. Hive 3 names its zone, and reads back what its clock showed. */
  ColumnType.Timestamp int96() {
    if (createdBy.contains("joist") && said.containsKey(JOIST_INT96)) {
      return INT96_TYPES.stream()
          .filter(type -> type.toString().equals(said.get(JOIST_INT96)))
          .findFirst()
          .orElseThrow(() -> UnreadableParquet.unsupported("its INT96 has an unknown type"));
    }
    return namesZone()
        ? LOCAL
        : isSpark() ? SPARK_INSTANT : root.equals(HIVE_ROOT) ? HIVE_INSTANT : LOCAL;
  }

  /** Whether Joist copied its INT96 from another file without recording what they meant. */
  boolean omitsZone() {
    return createdBy.startsWith("joist version") && said.isEmpty();
  }

  /** The zone to whose clock an INT96 is moved from UTC. */
  ZoneId int96Zone() {
    try {
      return namesZone()
          ? ZoneId.of(said.getOrDefault(HIVE_ZONE, ""), ZoneId.SHORT_IDS).normalized()
          : ZoneOffset.UTC;
    } catch (DateTimeException e) {
      throw UnreadableParquet.unsupported(
          "its timestamps are of the unknown time zone "
              + Slice.of(said.getOrDefault(HIVE_ZONE, "")).quoted());
    }
  }

  WriterCalendar calendar(Leaf leaf) {
    boolean int96 = leaf.representation() == Representation.INT_96;
    if (!int96 && !WriterCalendar.LEGACY.shifts(leaf.type())) {
      return WriterCalendar.PROLEPTIC;
    }
    boolean unversionedSpark =
        !said.containsKey(WriterCalendar.SPARK_VERSION)
            && said.containsKey(SPARK_SCHEMA)
            && createdBy.matches("(?s)parquet-mr version 1\\.([0-9]|10)\\..*");
    // Hive's dates were Julian until 3.1, which names its zone. Its INT96 are so in every version.
    boolean julianHive =
        "false".equals(said.get(HIVE_PROLEPTIC))
            || (root.equals(HIVE_ROOT)
                && (int96 || !(said.containsKey(HIVE_PROLEPTIC) || namesZone())));
    if (unversionedSpark || julianHive) {
      return WriterCalendar.LEGACY;
    }
    return int96
        ? WriterCalendar.ofSpark(said, 301, "org.apache.spark.legacyINT96")
        : WriterCalendar.ofSpark(said, 300, WriterCalendar.SPARK_LEGACY);
  }
}
