package dev.joist.sink;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Part;
import dev.joist.format.RowFormat;
import dev.joist.format.sequence.SequenceContainer;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.function.IORunnable;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A new folder with a file for each payload, whose key is the file's relative path and whose value
 * is its content. No link is ever made in it, so a checked path cannot lead out of it.
 */
public final class UnpackedOutput extends StagedFiles {
  private static final int MAX_PATH_BYTES = 4 << 10;

  public UnpackedOutput(Staging staging, RowFormat format) {
    super(staging, format);
  }

  /**
   * Appends the payload of a file.
   *
   * @throws BadDataException unless the name is a path that stays inside a folder
   */
  public static void payload(Slice name, Slice content, ByteSink out) {
    String text = name.toString();
    if (name.length() > MAX_PATH_BYTES
        || !name.contentEquals(text.getBytes(UTF_8))
        || text.contains("\0")
        || steps(text).stream().anyMatch(Set.of("", ".", "..")::contains)) {
      throw new BadDataException(
          "the key "
              + name.quoted()
              + mark(
                  " is not a plain relative path, so it cannot be a file inside the target; leave it out with --where or --rejects"));
    }
    SequenceContainer.payload(name, content, out);
  }

  @Override
  boolean isFolder() {
    return true;
  }

  @Override
  void check() throws IOException {
    if (staging.objectStore().isPresent()) {
      throw new UsageException(
          staging.target()
              + " is on an object store, where a folder of plain files cannot appear whole; unpack to a disk or HDFS, and copy the files");
    }
  }

  private static List<String> steps(String name) {
    return List.of(name.split("/", -1));
  }

  @Override
  PartWriter open(int partition, Path attempt) throws IOException {
    staging.storage().makeFolder(attempt);
    return new PartWriter() {
      private long count;
      private long bytes;

      @Override
      public void add(KeyedRecord record) throws IOException {
        Slice payload = record.value(new Slice());
        Slice content = SequenceContainer.value(payload, new Slice());
        write(attempt, SequenceContainer.key(payload, new Slice()).toString(), content);
        count++;
        bytes += content.length();
      }

      @Override
      public Receipt finish() {
        return Receipt.of(
            partition, new Part(attempt.getName(), count, bytes, bytes, 0, 0, 0, "", ""));
      }

      @Override
      public void close() {}
    };
  }

  private void write(Path root, String name, Slice content) throws IOException {
    Path file = root;
    for (String step : steps(name)) {
      if (!files().exists(file)) {
        staging.storage().makeFolder(file);
      } else if (!files().getFileStatus(file).isDirectory()) {
        throw clash(name);
      }
      file = Storage.child(file, step);
    }
    if (files().exists(file)) {
      throw clash(name);
    }
    try (OutputStream out = staging.storage().create(file)) {
      out.write(content.array(), content.start(), content.length());
    }
  }

  @Override
  public void commit(List<Receipt> receipts, IORunnable first) throws IOException {
    staging.publish(
        first,
        () -> {
          SortedMap<String, Path> staged = new TreeMap<>();
          gather(
              receipts.stream().map(receipt -> staged(receipt.part().name())).toList(), "", staged);
          return new Draft(staged, Map.of(), null, null);
        });
  }

  /** Notes the entries of one folder, which is in several attempts. Only a folder may be. */
  private void gather(List<Path> folders, String prefix, Map<String, Path> staged)
      throws IOException {
    Map<String, List<FileStatus>> claims = new TreeMap<>();
    for (Path folder : folders) {
      for (FileStatus entry : files().listStatus(folder)) {
        claims.computeIfAbsent(entry.getPath().getName(), unused -> new ArrayList<>()).add(entry);
      }
    }
    for (Map.Entry<String, List<FileStatus>> claim : claims.entrySet()) {
      List<FileStatus> entries = claim.getValue();
      String path = prefix + claim.getKey();
      if (entries.size() == 1) {
        staged.put(path, entries.get(0).getPath());
      } else if (entries.stream().allMatch(FileStatus::isDirectory)) {
        gather(entries.stream().map(FileStatus::getPath).toList(), path + "/", staged);
      } else {
        throw clash(path);
      }
    }
  }

  private BadDataException clash(String name) {
    return new BadDataException(
        mark("the path %s in %s is claimed by more than one record, as a file or a folder; keep one, as joist sort --unique does")
            .formatted(Slice.of(name).quoted(), Storage.display(staging.target())));
  }
}
