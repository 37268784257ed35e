package dev.joist.files;

import dev.joist.codec.Codec;
import dev.joist.format.Formats;
import dev.joist.format.OutputPlan;
import dev.joist.options.Compression;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.sink.Staging;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a transform writes its dataset, and how. It is immutable.
 *
 * <p>The dataset appears whole or not at all. Until then its files are in a hidden folder beside
 * it. If the pipeline fails, the next write here removes that.
 */
public final class OutputFolder {
  private final String path;
  private final Storage storage;
  private final Staging.Existing existing;
  private final Codec codec;
  private final @Nullable Compression compression;

  private OutputFolder(
      String path,
      Storage storage,
      Staging.Existing existing,
      Codec codec,
      @Nullable Compression compression) {
    this.path = path;
    this.storage = storage;
    this.existing = existing;
    this.codec = codec;
    this.compression = compression;
  }

  /** A path or URI that must not exist, for uncompressed parts. */
  public static OutputFolder at(String path) {
    return new OutputFolder(
        path, Storage.fromEnvironment(Map.of()), Staging.Existing.REFUSE, Codec.NONE, null);
  }

  /** Compresses the parts; SequenceFiles in blocks. */
  public OutputFolder withCodec(Codec chosen) {
    return new OutputFolder(path, storage, existing, chosen, compression);
  }

  /** Applies the codec to each value of a SequenceFile, rather than to blocks. */
  public OutputFolder withRecordCompression() {
    return new OutputFolder(path, storage, existing, codec, Compression.RECORD);
  }

  /** Replaces an earlier job's output, once the new one is whole. */
  public OutputFolder withOverwrite() {
    return new OutputFolder(path, storage, Staging.Existing.OVERWRITE, codec, compression);
  }

  /** Puts these Hadoop settings over those of {@code HADOOP_CONF_DIR}. */
  public OutputFolder withSettings(Map<String, String> settings) {
    return new OutputFolder(path, Storage.fromEnvironment(settings), existing, codec, compression);
  }

  OutputPlan plan(Schema schema) {
    return Formats.plan(
        Formats.of(schema),
        WriteOptions.DEFAULT.withCodec(codec).withCompression(compression),
        schema,
        Projection.all(schema));
  }

  /** Refuses a target that is taken. The workers will make room beside it. */
  Staging prepare() {
    try {
      Staging staging = new Staging(storage, storage.resolve(path), existing);
      staging.prepareLater();
      return staging;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return path;
  }
}
