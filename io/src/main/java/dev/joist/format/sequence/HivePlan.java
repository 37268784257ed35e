package dev.joist.format.sequence;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Dialect;
import dev.joist.format.OutputPlan;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.StoredKey;
import dev.joist.format.text.SpelledColumns;
import dev.joist.format.text.TextColumns;
import dev.joist.format.text.TextEncoders;
import dev.joist.format.text.TextFormat;
import dev.joist.options.TextDialect;
import dev.joist.schema.Column;
import dev.joist.schema.RowKey;
import dev.joist.writable.WritableType;
import java.util.List;
import java.util.TreeMap;

/**
 * The {@link OutputPlan} of a SequenceFile as Hive stores it: empty keys, and a row of text as each
 * value.
 */
record HivePlan(SequencePlan files, Dialect dialect) implements OutputPlan {
  private static final String KEY_CLASS = "org.apache.hadoop.io.BytesWritable";

  HivePlan {
    if (files.options().keyClass() != null || files.options().value() != null) {
      throw new UsageException(
          mark(
              "--key-class and --value do not go with --output-dialect, under which keys are empty"));
    }
  }

  @Override
  public RowFormat rows(RowKey key, Partitioning partitioning) {

    List<Column> described = files.projection().columns();

    int[] indexes = files.projection().indexes();
    SequenceHeader header =
        files.header(KEY_CLASS, WritableType.ofText().className(), new TreeMap<>());
    SpelledColumns spelled = SpelledColumns.of(TextDialect.HIVE, files.projection());
    List<Column> columns =
        spelled.marked(TextColumns.writtenIn(dialect, described), files.projection());
    StoredKey stored =
        columns.stream().allMatch(Column::hasNull) && spelled.keep(key)
            ? StoredKey.of(key, partitioning, files.projection().sources(), columns)
            : StoredKey.NONE;
    return new RowFormat(
        stored.layout(
            files.format(), dialect, header.codec(), false, files.source().header(), columns),
        new SequenceContainer(header),
        () -> {
          Slice emptyKey = Slice.of(new byte[Integer.BYTES]);
          return SequencePlan.textRecords(
              row -> emptyKey,
              spelled.before(TextEncoders.of(TextFormat.CSV, dialect, indexes, described)));
        });
  }
}
