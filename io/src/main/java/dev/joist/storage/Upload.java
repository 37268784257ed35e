package dev.joist.storage;

import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.BBPartHandle;
import org.apache.hadoop.fs.BBUploadHandle;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.MultipartUploader;
import org.apache.hadoop.fs.PartHandle;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.FutureIO;

/**
 * An object whose bytes are all in its store, where nobody sees it until it is completed. It can be
 * completed only once, and never after an abort.
 *
 * @param id the store's name for the upload, in Base64
 * @param parts the store's receipts for its parts, in Base64
 */
public record Upload(Path object, String id, List<String> parts) {
  private static final String SUFFIX = ".upload";

  /** Where the record of an upload is kept that {@link Storage#deferring} made for a file. */
  static Path recordOf(Path file) {
    return file.suffix(SUFFIX);
  }

  /** The file that a record stands for, if this is the name of a record. */
  public static Optional<Path> fileOf(Path record) {
    String name = record.getName();
    return name.endsWith(SUFFIX)
        ? Optional.of(
            Storage.child(record.getParent(), name.substring(0, name.length() - SUFFIX.length())))
        : Optional.empty();
  }

  public static Upload read(Storage storage, Path record) throws IOException {
    try (DataInputStream in = storage.open(record)) {
      return readFrom(in);
    }
  }

  static Upload readFrom(DataInput in) throws IOException {
    Path object = new Path(URI.create(in.readUTF()));
    String id = in.readUTF();
    List<String> parts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      parts.add(in.readUTF());
    }
    return new Upload(object, id, parts);
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeUTF(object.toUri().toString());
    out.writeUTF(id);
    out.writeInt(parts.size());
    for (String part : parts) {
      out.writeUTF(part);
    }
  }

  /** Makes the object appear, unless it has. False if it never can, since it was aborted. */
  public boolean complete(FileSystem files) throws IOException {
    Map<Integer, PartHandle> handles = new TreeMap<>();
    parts.forEach(part -> handles.put(handles.size() + 1, BBPartHandle.from(decode(part))));
    try (MultipartUploader uploader = files.createMultipartUploader(object).build()) {
      FutureIO.awaitFuture(uploader.complete(BBUploadHandle.from(decode(id)), object, handles));
      return true;
    } catch (IOException e) {
      // Servers differ in how they refuse to complete an upload twice, or after an abort.
      boolean completed = files.exists(object);
      if (completed || e instanceof FileNotFoundException || lacksParts(e)) {
        return completed;
      }
      throw e;
    }
  }

  /** S3A, which need not be on the class path, puts the store's code of error in its message. */
  private static boolean lacksParts(IOException failure) {
    return String.valueOf(failure.getMessage()).contains(":InvalidPart:");
  }

  /** Drops the bytes, unless the object has appeared. */
  public void abort(FileSystem files) throws IOException {
    try (MultipartUploader uploader = files.createMultipartUploader(object).build()) {
      FutureIO.awaitFuture(uploader.abort(BBUploadHandle.from(decode(id)), object));
    } catch (FileNotFoundException e) {
      // It has been completed or aborted.
    }
  }

  private static ByteBuffer decode(String handle) {
    return ByteBuffer.wrap(Base64.getDecoder().decode(handle));
  }
}
