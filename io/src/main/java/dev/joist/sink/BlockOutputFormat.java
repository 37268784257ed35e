package dev.joist.sink;

import static java.util.Objects.requireNonNull;

import dev.joist.JoistException;
import dev.joist.core.block.Block;
import dev.joist.core.block.BlockCursor;
import dev.joist.core.block.Tally;
import dev.joist.core.step.Commit;
import dev.joist.format.LiveProgress;
import dev.joist.storage.SerializedSetting;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import org.apache.beam.sdk.io.hadoop.format.HadoopFormatIO;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;
import org.jspecify.annotations.Nullable;

/**
 * The OutputFormat through which {@code HadoopFormatIO} writes a dataset. Its key is a partition
 * and its value a whole block. Public only because Hadoop makes it by reflection.
 *
 * <p>{@code HadoopFormatIO} carries nothing from its tasks to its commit, so receipts are files in
 * the staging folder. It also closes the writers of a bundle that has failed, so a writer leaves a
 * receipt only once its blocks add up to its partition's digest.
 */
public final class BlockOutputFormat extends OutputFormat<Integer, Block> {
  private static final SerializedSetting<Write> WRITE =
      new SerializedSetting<>("joist.write", Write.class);

  /** Above any checksum, so that each block raises a sum of digests. */
  private static final long ONE_BLOCK = 1L << 40;

  /**
   * @param digests for each partition, the sum of the {@link #digest}s of its blocks
   */
  record Write(DatasetOutput output, Publication.Before before, List<Long> digests)
      implements Serializable {
    private Path receiptFile(int partition) {
      return output.staged("receipt-" + partition + "-" + Long.toHexString(digests.get(partition)));
    }

    private void save(Receipt receipt) throws IOException {
      Path draft = output.staged(Staging.attemptName(receipt.partition()));
      output.staging.write(draft, CoderUtils.encodeToByteArray(ReceiptCoder.INSTANCE, receipt));
      output.staging.storage().replace(draft, receiptFile(receipt.partition()));
    }

    private List<Receipt> receipts() throws IOException {
      List<Receipt> receipts = new ArrayList<>();
      for (int partition = 0; partition < digests.size(); partition++) {
        try (InputStream in = output.staging.storage().open(receiptFile(partition))) {
          receipts.add(ReceiptCoder.INSTANCE.decode(in));
        } catch (FileNotFoundException e) {
          throw output.staging.explain(
              new IOException("No attempt wrote all of part " + partition, e));
        }
      }
      return receipts;
    }
  }

  static Configuration configure(Write write) {
    Configuration configuration = new Configuration(false);
    configuration.setClass(
        HadoopFormatIO.OUTPUT_FORMAT_CLASS_ATTR, BlockOutputFormat.class, OutputFormat.class);
    configuration.setClass(HadoopFormatIO.OUTPUT_KEY_CLASS, Integer.class, Object.class);
    configuration.setClass(HadoopFormatIO.OUTPUT_VALUE_CLASS, Block.class, Object.class);
    // An Integer is its own hash code, so a partition's task has its number.
    configuration.setClass(
        HadoopFormatIO.PARTITIONER_CLASS_ATTR, HashPartitioner.class, Object.class);
    configuration.setInt(HadoopFormatIO.NUM_REDUCES, write.digests().size());
    configuration.set(HadoopFormatIO.JOB_ID, write.output().staging.job());
    WRITE.set(configuration, write);
    return configuration;
  }

  static long digest(Block block) {
    CRC32C crc = new CRC32C();
    crc.update(block.array(), 0, block.size());
    Tally tally = block.tally();
    return ONE_BLOCK
        + (tally == null ? crc.getValue() : Integer.toUnsignedLong(tally.counts().hashCode()));
  }

  @Override
  public RecordWriter<Integer, Block> getRecordWriter(TaskAttemptContext context)
      throws IOException {
    return new BlockWriter(
        WRITE.get(context.getConfiguration()), context.getTaskAttemptID().getTaskID().getId());
  }

  /** The target was checked when the pipeline was built, and the commit checks it again. */
  @Override
  public void checkOutputSpecs(JobContext context) {}

  @Override
  public OutputCommitter getOutputCommitter(TaskAttemptContext context) {
    return new Committer();
  }

  /**
   * Writers are closed only when their bundle ends, so each lets go of its part as soon as that is
   * whole.
   */
  private static final class BlockWriter extends RecordWriter<Integer, Block> {
    private record Attempt(Write write, PartWriter part, Tally tally) {}

    private @Nullable Attempt attempt;
    private long awaited;

    BlockWriter(Write write, int partition) throws IOException {
      this.attempt = new Attempt(write, write.output().open(partition), new Tally());
      this.awaited = write.digests().get(partition);
    }

    @Override
    public void write(Integer partition, Block block) throws IOException {
      Attempt open = requireNonNull(attempt, "A block has come twice");
      try {
        BlockCursor.feed(List.of(block), open.part());
        Optional.ofNullable(block.tally()).ifPresent(open.tally()::addAll);
        awaited -= digest(block);
        if (awaited == 0) {
          open.write().save(open.part().finish().with(open.tally()));
          LiveProgress.PARTS_WRITTEN.increment();
          release();
        }
      } catch (IOException | RuntimeException e) {
        // HadoopFormatIO does not close a writer that has failed.
        IOUtils.closeQuietly(this::release, e::addSuppressed);
        throw e;
      }
    }

    @Override
    public void close(TaskAttemptContext context) throws IOException {
      release();
    }

    private void release() throws IOException {
      Attempt open = attempt;
      attempt = null;
      if (open != null) {
        open.part().close();
      }
    }
  }

  /** Tasks need no commit or abort: an attempt counts only if the job's commit has its receipt. */
  private static final class Committer extends OutputCommitter {
    @Override
    public void commitJob(JobContext context) throws IOException {
      Write write = WRITE.get(context.getConfiguration());
      List<Receipt> receipts;
      try {
        receipts = write.receipts();
      } catch (IOException | JoistException e) {
        if (!write.output().staging.isPublished()) {
          throw e;
        }
        // An earlier try has published, and removed the receipts. Only its clearing up can be left.
        write.output().staging.tidy();
        return;
      }
      Commit.run(
          new Publication(write.output(), write.before()),
          write.digests().size(),
          receipts,
          nothing -> {});
    }

    @Override
    public void setupJob(JobContext context) {}

    @Override
    public void setupTask(TaskAttemptContext context) {}

    @Override
    public boolean needsTaskCommit(TaskAttemptContext context) {
      return false;
    }

    @Override
    public void commitTask(TaskAttemptContext context) {}

    @Override
    public void abortTask(TaskAttemptContext context) {}
  }
}
