package dev.joist.table;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.options.JobOptions;
import dev.joist.plan.operator.rows.RecordType;
import java.util.Map;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptor;

/** As {@link AsRows}, but each row is a Java record. The collection has that record's schema. */
public final class AsRecords<R extends Record> extends PTransform<PBegin, PCollection<R>> {
  private final AsRows rows;
  private final Class<R> type;

  AsRecords(AsRows rows, Class<R> type) {
    super("Table.Records");
    this.rows = rows;
    this.type = type;
  }

  public AsRecords<R> with(JobOptions jobs) {
    return new AsRecords<>(rows.with(jobs), type);
  }

  /** Puts these Hadoop settings over those of {@code HADOOP_CONF_DIR}. */
  public AsRecords<R> withSettings(Map<String, String> hadoop) {
    return new AsRecords<>(rows.withSettings(hadoop), type);
  }

  @Override
  public PCollection<R> expand(PBegin begin) {
    return RecordType.withSchema(
        begin
            .apply(rows)
            .apply("Records", MapElements.into(TypeDescriptor.of(type)).via(creating(type))),
        type);
  }

  private static <R> SerializableFunction<Row, R> creating(Class<R> type) {
    return row -> {
      try {
        return RecordType.of(type).fromRow(row);
      } catch (BadDataException e) {
        throw new BadDataException(
            "the row %s: %s".formatted(Slice.of(row.getValues().toString()).quoted(), e.text()), e);
      }
    };
  }
}
