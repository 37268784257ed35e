package dev.joist.storage;

import dev.joist.core.bytes.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.MultipartUploader;
import org.apache.hadoop.fs.PartHandle;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UploadHandle;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * Sends the parts of an {@link Upload}, each while the next is filled. Closing saves its record.
 */
final class UploadStream extends OutputStream {
  /** S3 takes 10,000 parts of at least 5 MiB, so they grow with each thousand. */
  private static final int FIRST_PART_BYTES = 8 << 20;

  private static final int PARTS_OF_ONE_SIZE = 1000;

  private final FileSystem files;
  private final Path object;
  private final Path record;
  private final MultipartUploader uploader;
  private final UploadHandle upload;
  private final List<Future<PartHandle>> parts = new ArrayList<>();
  private ByteSink filling = new ByteSink();
  private ByteSink sending = new ByteSink();
  private boolean closed;

  UploadStream(FileSystem files, Path object, Path record) throws IOException {
    this.files = files;
    this.object = object;
    this.record = record;
    this.uploader = files.createMultipartUploader(object).build();
    this.upload = FutureIO.awaitFuture(uploader.startUpload(object));
  }

  @Override
  public void write(int next) throws IOException {
    room();
    filling.write(next);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int taken = Math.min(room(), length - done);
      filling.write(bytes, start + done, taken);
      done += taken;
    }
  }

  private int room() throws IOException {
    int full = FIRST_PART_BYTES * (1 + parts.size() / PARTS_OF_ONE_SIZE);
    if (filling.size() == full) {
      send(false);
    }
    return full - filling.size();
  }

  private void send(boolean last) throws IOException {
    if (!parts.isEmpty()) {
      FutureIO.awaitFuture(parts.get(parts.size() - 1));
    }
    ByteSink part = filling;
    filling = sending;
    filling.clear();
    sending = part;
    parts.add(
        uploader.putPart(
            upload,
            parts.size() + 1,
            last,
            object,
            new ByteArrayInputStream(part.array(), 0, part.size()),
            part.size()));
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    Base64.Encoder base64 = Base64.getEncoder();
    List<String> receipts = new ArrayList<>();
    Upload whole = new Upload(object, base64.encodeToString(upload.toByteArray()), receipts);
    try (uploader) {
      send(true);
      for (Future<PartHandle> part : parts) {
        receipts.add(base64.encodeToString(FutureIO.awaitFuture(part).toByteArray()));
      }
      try (DataOutputStream out = files.create(record, true)) {
        whole.writeTo(out);
      }
    } catch (IOException e) {
      IOUtils.closeQuietly(() -> whole.abort(files), e::addSuppressed);
      throw e;
    }
  }
}
