package dev.joist.sink;

import dev.joist.format.RowFormat;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.fs.Path;

/** One file. Partitions are written side by side, and the commit puts them end to end. */
public final class SingleFileOutput extends StagedFiles {
  public SingleFileOutput(Staging staging, RowFormat format) {
    super(staging, format);
  }

  @Override
  PartWriter open(int partition, Path attempt) throws IOException {
    return writing(
        format.files().piece(staging.storage(), attempt, format.layout(), partition),
        written -> Receipt.of(partition, written.part()));
  }

  @Override
  public void commit(List<Receipt> receipts, IORunnable first) throws IOException {
    staging.publishFile(first, () -> joined(receipts));
  }

  @Override
  boolean isFolder() {
    return false;
  }

  /** A staged file with all the rows. */
  private Path joined(List<Receipt> receipts) throws IOException {
    List<Path> pieces = receipts.stream().map(receipt -> staged(receipt.part().name())).toList();
    for (Receipt receipt : receipts) {
      if (files().exists(staged(receipt.part().name()))) {
        checkLength(staged(receipt.part().name()), receipt.part().bytes());
      }
    }
    if (pieces.size() == 1) {
      return pieces.get(0);
    }
    Path joined = staged(Staging.attemptName(0));
    format.files().concatenate(staging.storage(), pieces, joined);
    return joined;
  }
}
