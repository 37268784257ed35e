package dev.joist.sink;

import dev.joist.core.block.Tally;
import dev.joist.format.Part;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.coders.CustomCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.jspecify.annotations.Nullable;

/** Far cheaper than Java's serialization, which counts: the direct runner clones receipts often. */
public final class ReceiptCoder extends CustomCoder<Receipt> {
  public static final ReceiptCoder INSTANCE = new ReceiptCoder();

  private static final StringUtf8Coder TEXT = StringUtf8Coder.of();

  private ReceiptCoder() {}

  @Override
  public void encode(Receipt receipt, OutputStream stream) throws IOException {
    DataOutputStream out = new DataOutputStream(stream);
    out.writeInt(receipt.partition());
    out.writeInt(receipt.files().size());
    for (Part part : receipt.files()) {
      TEXT.encode(part.name(), out);
      out.writeLong(part.records());
      out.writeLong(part.bytes());
      out.writeLong(part.decodedBytes());
      out.writeInt(part.crc());
      out.writeInt(part.indexCrc());
      out.writeInt(part.mapIndexCrc());
      TEXT.encode(part.firstKey(), out);
      TEXT.encode(part.lastKey(), out);
    }
    receipt.tally().writeTo(out);
  }

  @Override
  public Receipt decode(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    int partition = in.readInt();
    List<Part> files = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      files.add(
          new Part(
              TEXT.decode(in),
              in.readLong(),
              in.readLong(),
              in.readLong(),
              in.readInt(),
              in.readInt(),
              in.readInt(),
              TEXT.decode(in),
              TEXT.decode(in)));
    }
    return new Receipt(partition, files, Tally.readFrom(in));
  }

  @Override
  public boolean consistentWithEquals() {
    return true;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ReceiptCoder;
  }

  @Override
  public int hashCode() {
    return ReceiptCoder.class.getName().hashCode();
  }
}
