package dev.joist.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.ByteSink;
import dev.joist.format.WriterCalendar;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.Encoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * The start of a file.
 *
 * <pre>
 * file:    "Obj" 1 | map of metadata | sync marker | block ...
 * block:   rows | stored size | stored bytes | sync marker
 * </pre>
 *
 * @param sync the 16 bytes of the marker, in hex
 */
record Header(String schema, BlockCodec codec, String sync, WriterCalendar calendar)
    implements Serializable {
  /** The key by which Hive says whether its days are Gregorian throughout. */
  private static final String HIVE_PROLEPTIC = "writer.proleptic";

  private static final Set<String> KEYS =
      Set.of(
          DataFileConstants.SCHEMA,
          DataFileConstants.CODEC,
          HIVE_PROLEPTIC,
          WriterCalendar.SPARK_VERSION,
          WriterCalendar.SPARK_LEGACY,
          WriterCalendar.SPARK_ZONE);

  static final int SYNC_BYTES = 16;

  /** The bytes of all metadata. */
  static final int MAX_BYTES = 16 << 20;

  /** A header for a new file. No value can be expected to hold its marker, since that is random. */
  static Header create(String schema, BlockCodec codec) {
    return new Header(
        schema, codec, UUID.randomUUID().toString().replace("-", ""), WriterCalendar.PROLEPTIC);
  }

  /** Reads what follows a file's first four bytes, and no more. */
  static Header read(InputStream stream) throws IOException {
    Decoder in = DecoderFactory.get().directBinaryDecoder(stream, null);
    Map<String, byte[]> metadata = metadata(in, KEYS);
    byte[] sync = new byte[SYNC_BYTES];
    in.readFixed(sync);
    Header plain =
        of(metadata.get(DataFileConstants.SCHEMA), metadata.get(DataFileConstants.CODEC), sync);
    Map<String, String> said = new HashMap<>();
    metadata.forEach((key, value) -> said.put(key, new String(value, UTF_8)));
    return new Header(
        plain.schema,
        plain.codec,
        plain.sync,
        "false".equals(said.get(HIVE_PROLEPTIC))
            ? WriterCalendar.LEGACY
            : WriterCalendar.ofSpark(said, 300, WriterCalendar.SPARK_LEGACY));
  }

  static Header of(byte @Nullable [] schema, byte @Nullable [] codec, byte @Nullable [] sync)
      throws IOException {
    if (schema == null || sync == null) {
      throw new IOException("it has no schema");
    }
    return new Header(
        new String(schema, UTF_8),
        codec == null ? BlockCodec.NULL : BlockCodec.named(new String(codec, UTF_8)),
        HexFormat.of().formatHex(sync),
        WriterCalendar.PROLEPTIC);
  }

  /** Some entries of a map of metadata. */
  static Map<String, byte[]> metadata(Decoder in, Set<String> keys) throws IOException {
    Map<String, byte[]> entries = new HashMap<>();
    int room = MAX_BYTES;
    for (long count = in.readMapStart(); count != 0; count = in.mapNext()) {
      for (long entry = 0; entry < count; entry++) {
        byte[] key = bytes(in, room);
        byte[] value = bytes(in, room - key.length);
        room -= key.length + value.length + 2;
        entries.put(new String(key, UTF_8), value);
        entries.keySet().retainAll(keys);
      }
    }
    return entries;
  }

  private static byte[] bytes(Decoder in, int room) throws IOException {
    long length = in.readLong();
    if (length < 0 || length > room) {
      throw new IOException(
          "its header is larger than %d MB, which is the limit".formatted(MAX_BYTES >> 20));
    }
    byte[] bytes = new byte[(int) length];
    in.readFixed(bytes);
    return bytes;
  }

  byte[] marker() {
    return HexFormat.of().parseHex(sync);
  }

  byte[] toBytes() throws IOException {
    ByteSink bytes = new ByteSink();
    Encoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
    out.writeFixed(DataFileConstants.MAGIC);
    out.setItemCount(3);
    out.writeString(DataFileConstants.SCHEMA);
    out.writeString(schema);
    out.writeString(DataFileConstants.CODEC);
    out.writeString(codec.word());
    out.writeString(HIVE_PROLEPTIC);
    out.writeString("true");
    out.writeMapEnd();
    out.writeFixed(marker());
    return bytes.toArray();
  }
}
