package dev.joist.table.provider;

import static java.util.stream.Collectors.joining;

import dev.joist.table.Table;
import dev.joist.table.Write;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.values.PCollectionRowTuple;

/** A transform of collections. A collection has no order, so each can write its result itself. */
abstract class OperatorProvider extends TableProvider {
  static final List<String> ONE_INPUT = List.of("input");
  static final Field PATH =
      Fields.text("path", "the file or folder to write, in place of giving rows");
  private static final Field FORMAT =
      Fields.text(
          "format",
          "the format to write, such as parquet; by default the path's ending, or else csv");
  private static final Field OVERWRITE =
      Fields.flag("overwrite", "whether to replace an earlier output, once the new one is whole");

  OperatorProvider(String name, String description, List<String> inputs, Field... own) {
    super(
        name,
        description,
        inputs,
        Stream.concat(Stream.of(own), Stream.of(PATH, FORMAT, OVERWRITE)).toList());
  }

  /** Refuses a call whose only effect would be an order that is then lost. */
  static void requirePathOr(ProviderCall call, Field... others) {
    if (!call.has(PATH) && Stream.of(others).noneMatch(call::has)) {
      throw call.refusal(
          "would change nothing, since a collection has no order; give 'path', or one of "
              + Stream.of(others).map(Field::getName).collect(joining("', '", "'", "'")));
    }
  }

  @Override
  final PCollectionRowTuple deliver(Table table, ProviderCall call) {
    if (!call.has(PATH) && !call.has(FORMAT) && !call.has(OVERWRITE)) {
      return super.deliver(table, call);
    }
    Write usual = table.write(call.required(PATH));
    Write write = call.text(FORMAT).map(usual::as).orElse(usual);
    Pipeline pipeline = call.inputs().getPipeline();
    pipeline.apply(call.has(OVERWRITE) ? write.withOverwrite() : write);
    return PCollectionRowTuple.empty(pipeline);
  }
}
