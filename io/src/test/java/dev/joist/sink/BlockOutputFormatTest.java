package dev.joist.sink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.BadDataException;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockBuilder;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.block.Tally;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.format.manifest.Manifest;
import dev.joist.format.sequence.SequenceFormat;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Column;
import dev.joist.schema.KeyColumn;
import dev.joist.schema.Projection;
import dev.joist.schema.RowKey;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a runner's failures and retries make {@code HadoopFormatIO} do to its OutputFormat. */
class BlockOutputFormatTest {
  private final BlockOutputFormat output = new BlockOutputFormat();
  private final Storage storage = Storage.of(Map.of());
  private final List<Block> blocks = new ArrayList<>();
  @TempDir Path folder;
  private TaskAttemptContext context;

  private void planTwoBlocksAndATallyForOnePart(Publication.Before before) throws IOException {
    Schema schema = new Schema("rows", SequenceFormat.SEQ, List.of(Column.of("word")), true, null);
    RowFormat format =
        SequenceFormat.SEQ
            .plan(WriteOptions.DEFAULT, schema, Projection.all(schema))
            .rows(RowKey.of(schema, KeyColumn.parseList("word")), Partitioning.NONE);
    BlockBuilder builder = new BlockBuilder(1, blocks::add);
    for (String word : List.of("a", "b")) {
      builder.add(
          new KeyedRecord().setValue(format.encoders().create().encode(column -> Slice.of(word))));
    }
    Tally tally = new Tally();
    tally.add("seen", 7);
    blocks.add(Block.carrying(tally));
    Staging staging =
        new Staging(storage, storage.resolve(folder + "/out"), Staging.Existing.REFUSE);
    staging.prepareLater();
    context =
        new TaskAttemptContextImpl(
            BlockOutputFormat.configure(
                new BlockOutputFormat.Write(
                    new DatasetOutput(staging, format, Map.of()),
                    before,
                    List.of(blocks.stream().mapToLong(BlockOutputFormat::digest).sum()))),
            new TaskAttemptID());
  }

  private void attempt(int... numbers) throws IOException, InterruptedException {
    var writer = output.getRecordWriter(context);
    for (int number : numbers) {
      writer.write(0, blocks.get(number));
    }
    writer.close(context);
  }

  private void commit() throws IOException {
    output.getOutputCommitter(context).commitJob(context);
  }

  @Test
  void anAttemptThatSawOtherBlocksIsNeverPublished() throws Exception {
    planTwoBlocksAndATallyForOnePart(tally -> {});
    attempt(0, 1);
    attempt(0, 0, 2);
    assertThatThrownBy(this::commit).hasMessageContaining("all of part 0");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aWholeAttemptWinsOverLaterPartialOnesAndTheCommitCanBeRepeated() throws Exception {
    planTwoBlocksAndATallyForOnePart(tally -> {});
    attempt(0, 1, 2);
    attempt(2, 1, 0);
    attempt(0);
    commit();
    commit();
    assertThat(Manifest.read(storage, storage.resolve(folder + "/out")).orElseThrow().records())
        .isEqualTo(2);
    assertThat(folder.toFile().list()).containsExactly("out");
  }

  @Test
  void theGuardsSeeEachCountOnceAndCanStopTheCommit() throws Exception {
    planTwoBlocksAndATallyForOnePart(
        tally -> {
          throw new BadDataException(
              tally.count("seen") + " seen, " + tally.count(Publication.ROWS) + " out");
        });
    attempt(2, 0);
    attempt(0, 1, 2);
    attempt(0, 1, 2);
    assertThatThrownBy(this::commit).hasMessage("7 seen, 2 out");
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
