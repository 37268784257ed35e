package dev.joist.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.joist.codec.Codec;
import dev.joist.format.Container;
import dev.joist.format.Dialect;
import dev.joist.format.Evolution;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowFormat;
import dev.joist.format.StoredKey;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Avro's object container files. This class uses none of Avro's. */
public enum AvroFormat implements Format {
  AVRO;

  static final int MAGIC_BYTES = 4;

  /** How far into a file its schema is looked for, when only its bytes can tell what it is. */
  private static final int SEARCHED_BYTES = 64 << 10;

  /** The name of the header's entry for the schema, after its length. */
  private static final String SCHEMA_KEY = "\26avro.schema";

  /** Announces this format. */
  public static final class Registrar implements FormatRegistrar {
    @Override
    public List<Format> formats() {
      return List.of(AVRO);
    }
  }

  @Override
  public String word() {
    return "avro";
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TYPED;
  }

  @Override
  public List<String> extensions() {
    return List.of(".avro");
  }

  /** The version of the container that starts with these bytes, or -1 if none does. */
  static int versionOf(byte[] head) {
    String start = new String(head, ISO_8859_1);
    return start.startsWith("Obj\1") ? 1 : start.startsWith("Obj\0") ? 0 : -1;
  }

  /** Hive's text has the byte 1 between its fields, so the first four bytes do not tell enough. */
  @Override
  public boolean recognises(Storage storage, FileStatus file, byte[] head) throws IOException {
    if (versionOf(head) != 1) {
      return versionOf(head) == 0;
    }
    try (InputStream in = storage.open(file.getPath())) {
      return new String(in.readNBytes(SEARCHED_BYTES), ISO_8859_1).contains(SCHEMA_KEY);
    }
  }

  @Override
  public OpenedFile open(Storage storage, Path file, long length, ReadRequest request)
      throws IOException {
    return AvroFile.open(storage, file, length);
  }

  @Override
  public Evolution evolution(Column column) {
    return Declarations.evolution(column);
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("--codec");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    Codec codec = requireNonNullElse(options.codec(), Codec.SNAPPY);
    String schema = OutputSchema.of(source, projection.columns());
    Container container = new AvroContainer(Header.create(schema, BlockCodec.writing(codec)));
    List<Column> columns = Declarations.columns(schema);
    return (key, partitioning) ->
        new RowFormat(
            StoredKey.of(key, partitioning, projection.sources(), columns)
                .layout(AVRO, Dialect.CSV, codec, false, true, columns),
            container,
            () -> new AvroEncoder(schema, projection));
  }
}
