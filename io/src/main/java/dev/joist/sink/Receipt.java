package dev.joist.sink;

import dev.joist.core.block.Tally;
import dev.joist.format.Part;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;

/**
 * The proof that one attempt wrote a whole partition.
 *
 * @param partition negative in a receipt that only brings a task's tally
 * @param files each under its path relative to the staging folder
 */
public record Receipt(int partition, List<Part> files, Tally tally) implements Serializable {
  public Receipt {
    files = List.copyOf(files);
  }

  public static Receipt of(int partition, Part file) {
    return new Receipt(partition, List.of(file), new Tally());
  }

  /** The receipt of a task that wrote nothing. */
  static Receipt carrying(Tally tally) {
    return new Receipt(-1, List.of(), tally);
  }

  public Receipt with(Tally counted) {
    return new Receipt(partition, files, counted);
  }

  /** The file of a partition that has just one. */
  public Part part() {
    return files.get(0);
  }

  /** The coder of receipts on their way to the commit, which all have one key. */
  public static Coder<KV<Integer, Receipt>> coder() {
    return KvCoder.of(VarIntCoder.of(), ReceiptCoder.INSTANCE);
  }

  /** This receipt on its way to the commit. */
  KV<Integer, Receipt> keyed() {
    return KV.of(0, this);
  }
}
