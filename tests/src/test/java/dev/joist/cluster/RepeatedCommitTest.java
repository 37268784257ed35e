package dev.joist.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.dataset.Partitioning;
import dev.joist.output.DatasetOutput;
import dev.joist.output.Destination;
import dev.joist.output.OutputPlan;
import dev.joist.output.PartWriter;
import dev.joist.output.Receipt;
import dev.joist.output.RowFormat;
import dev.joist.output.SingleFileOutput;
import dev.joist.output.Staging;
import dev.joist.output.WriteOptions;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import dev.joist.table.Input;
import dev.joist.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A runner may run the commit again, and every step before it too. */
class RepeatedCommitTest {
  private static final Storage STORAGE = Storage.of(Map.of());

  private @TempDir Path folder;
  private Path outputs;
  private RowFormat format;

  @BeforeEach
  void planRows() throws IOException {
    Path input = Files.write(folder.resolve("stores.csv"), Sales.stores());
    Schema schema = Table.open(STORAGE, List.of(Input.of(input.toString()))).schema();
    format =
        new OutputPlan(WriteOptions.DEFAULT, schema, Projection.all(schema))
            .rows(RowKey.of(schema, List.of(KeyColumn.of("store"))), Partitioning.NONE);
    outputs = folder.resolve("outputs");
  }

  private Staging staging(String name) throws IOException {
    return new Staging(
        STORAGE, STORAGE.resolve(outputs.resolve(name).toString()), Staging.Existing.REFUSE);
  }

  private static List<Receipt> attempts(Destination output) throws IOException {
    List<Receipt> receipts = new ArrayList<>();
    for (int partition = 0; partition < 2; partition++) {
      try (PartWriter part = output.open(partition)) {
        receipts.add(part.finish());
      }
    }
    return receipts;
  }

  @Test
  void aDatasetKnowsItsOwnJobWithNoClient() throws IOException {
    Destination output = new DatasetOutput(staging("out"), format, Map.of());
    output.prepare();
    output.disown();
    List<Receipt> receipts = attempts(output);
    output.commit(receipts);
    Object published = Files.getAttribute(outputs.resolve("out"), "fileKey");

    output.commit(receipts);
    output.commit(attempts(output));

    assertThat(outputs.toFile().list()).containsExactly("out");
    assertThat(Files.getAttribute(outputs.resolve("out"), "fileKey")).isEqualTo(published);
  }

  @Test
  void aFileIsPublishedOnceWhileItsClientAttends() throws IOException {
    Destination output = new SingleFileOutput(staging("out.csv"), format);
    output.prepare();
    output.attend();
    List<Receipt> receipts = attempts(output);

    output.commit(receipts);
    output.commit(receipts);
    output.commit(attempts(output));
    output.abort();

    assertThat(outputs.toFile().list()).containsExactly("out.csv");
    assertThat(outputs.resolve("out.csv")).hasContent("store,city");
  }

  @Test
  void anOldOutputSurvivesACrashInTheClearingUp() throws IOException {
    Path old =
        Files.createDirectories(outputs.resolve(".out.joist-0123456789abcdef-discarded/old"));
    Files.writeString(old.resolve("part-r-00000"), "kept");

    assertThatThrownBy(staging("out")::prepare).hasMessageContaining("exists");

    assertThat(outputs.resolve("out/part-r-00000")).hasContent("kept");
  }
}
