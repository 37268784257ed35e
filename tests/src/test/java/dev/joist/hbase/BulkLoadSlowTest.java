package dev.joist.hbase;

import static dev.joist.loading.Tables.cell;
import static dev.joist.loading.Tables.joist;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.partition.SplitPoints;
import dev.joist.core.sort.RecordOrder;
import dev.joist.format.text.TextFormat;
import dev.joist.loading.Tables;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.sink.PartWriter;
import dev.joist.sink.Receipt;
import dev.joist.storage.Storage;
import dev.joist.testing.LocalHBase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What retries and faults do to the commit of a load, on a real HBase. */
class BulkLoadSlowTest {
  @TempDir Path folder;

  private BulkLoad bulkLoad(String table, CellPlan cells) throws IOException {
    Storage storage = Storage.of(LocalHBase.settings());
    BulkLoad load =
        new BulkLoad(
            storage,
            new LoadTarget(table, "f", LoadTarget.Mode.FRESH, System.currentTimeMillis()),
            cells,
            SplitPoints.at(List.of(), RecordOrder.BYTES),
            storage.resolve(folder.toString()));
    load.prepare();
    return load;
  }

  private static CellPlan keyAndValue() {
    Schema schema =
        new Schema("rows", TextFormat.CSV, List.of(Column.of("k"), Column.of("v")), true, null);
    return new CellPlan(
        schema, RowKey.of(schema, List.of(KeyColumn.of("k"))), Projection.all(schema), "f");
  }

  private static List<Receipt> attempt(BulkLoad load, String... row) throws IOException {
    try (PartWriter part = load.open(0)) {
      part.add(keyAndValue().create().record(column -> Slice.of(row[column]), 0));
      return List.of(part.finish());
    }
  }

  private List<Path> staged(String name) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.getFileName().toString().matches(name)).toList();
    }
  }

  @Test
  void theCommitLoadsOnlyItsReceiptsAndIsSafeToRepeat() throws IOException {
    BulkLoad load = bulkLoad("repeated", keyAndValue());
    attempt(load, "lost", "attempt");
    List<Receipt> receipts = attempt(load, "a", "1");
    Path files = staged("files").get(0);
    PathUtils.copyDirectory(files, Files.createDirectory(folder.resolve("saved")));
    load.commit(receipts);
    load.commit(receipts);

    // As if the worker had died between HBase's answer and its own note of it.
    Files.delete(staged("done").get(0));
    Files.move(folder.resolve("saved"), files);
    load.commit(receipts);
    load.abort();
    assertThat(Tables.cells("repeated")).containsExactly("a f:v=1");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aLoadThatHBaseRefusesLeavesNoTable() throws IOException {
    BulkLoad load = bulkLoad("damaged", keyAndValue());
    List<Receipt> receipts = attempt(load, "a", "1");
    Path hfile = staged("0-.*").get(0);
    Files.write(hfile, new byte[(int) Files.size(hfile)]);
    assertThatThrownBy(() -> load.commit(receipts))
        .isInstanceOf(BadDataException.class)
        .hasMessageContaining("no table is left");
    assertThat(Tables.exists("damaged")).isFalse();
  }

  @Test
  void aTableDisabledDuringItsLoadIsKeptAndTheErrorSaysHowToGoOn() throws IOException {
    Tables.create("paused", "m");
    BulkLoad load = bulkLoad("paused", keyAndValue());
    List<Receipt> receipts = attempt(load, "a", "1");
    // As if an earlier attempt at the commit had checked the table and begun.
    Files.createFile(staged("files").get(0).resolveSibling("started"));
    try (Admin admin = LocalHBase.client().getAdmin()) {
      admin.disableTable(TableName.valueOf("paused"));

      assertThatThrownBy(() -> load.commit(receipts))
          .isInstanceOf(BadDataException.class)
          .hasMessageContainingAll("some regions may have the new rows", "withAppend(true)");
      load.abort();
      admin.enableTable(TableName.valueOf("paused"));
    }

    Tables.put("paused", cell("a", "f", "v", "1"));
    joist(
            "convert",
            Files.writeString(folder.resolve("rows.csv"), "k,f:v\na,1\nz,2\n"),
            "--append",
            "-o",
            "hbase://paused")
        .ok();
    assertThat(Tables.cells("paused")).containsExactly("a f:v=1", "z f:v=2");
  }
}
