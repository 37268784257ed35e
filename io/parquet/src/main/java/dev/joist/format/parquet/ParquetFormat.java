package dev.joist.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.joist.codec.Codec;
import dev.joist.format.Evolution;
import dev.joist.format.Format;
import dev.joist.format.FormatRegistrar;
import dev.joist.format.OpenedFile;
import dev.joist.format.OutputPlan;
import dev.joist.format.ReadRequest;
import dev.joist.format.TableFiles;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Apache Parquet. This class touches none of Parquet's own, so that other jobs do not load them.
 */
public enum ParquetFormat implements Format {
  INSTANCE;

  /** What a file starts and ends with. */
  static final String MAGIC = "PAR1";

  /** The same, for a file whose footer is encrypted. */
  static final String ENCRYPTED_MAGIC = "PARE";

  /** Announces this format. */
  public static final class Registrar implements FormatRegistrar {
    @Override
    public List<Format> formats() {
      return List.of(INSTANCE);
    }
  }

  @Override
  public String word() {
    return "parquet";
  }

  @Override
  public boolean has(Trait trait) {
    return trait == Trait.TYPED || trait == Trait.NUMBERS_ROWS;
  }

  @Override
  public List<String> extensions() {
    return List.of(".parquet");
  }

  /** Text may start with the same four letters, but no page header or footer starts with text. */
  @Override
  public boolean recognises(Storage storage, FileStatus file, byte[] head) {
    String start = new String(head, ISO_8859_1);
    return (start.startsWith(MAGIC) || start.startsWith(ENCRYPTED_MAGIC))
        && start.chars().anyMatch(next -> next < ' ' && !Character.isWhitespace(next));
  }

  @Override
  public OpenedFile open(Storage storage, Path file, long length, ReadRequest request)
      throws IOException {
    return ParquetFile.open(storage, file, length);
  }

  @Override
  public Set<String> writeOptions() {
    return Set.of("--codec");
  }

  @Override
  public OutputPlan plan(WriteOptions options, Schema source, Projection projection) {
    return ParquetPlan.of(requireNonNullElse(options.codec(), Codec.SNAPPY), source, projection);
  }

  @Override
  public TableFiles tableFiles(List<TableFiles.Field> fields, Codec codec) {
    return new TableParquet(fields, codec);
  }

  @Override
  public Evolution evolution(Column column) {
    return ParquetDeclarations.evolution(column);
  }
}
