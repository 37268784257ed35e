package dev.joist.source.files;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.format.Dialect;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.OpenedFile;
import dev.joist.format.ReadRequest;
import dev.joist.options.ReadOptions;
import dev.joist.source.read.TableFile;
import dev.joist.storage.FileVersion;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Works out the format of each file that was found, and has that format open it. */
record FileOpener(Storage storage, ReadRequest request) {
  /** An opened file, and its {@link TableFile#version}. */
  record Versioned(OpenedFile file, @Nullable String version) {}

  /** An empty file of no known format gives nothing. */
  List<Versioned> open(FileFinder.Found found) throws IOException {
    if (found instanceof FileFinder.Unopened dataset) {
      return open(dataset.open(storage, request.options()));
    }
    if (found instanceof FileFinder.Parts parts) {
      return parts.parts().stream().map(part -> new Versioned(part, null)).toList();
    }
    FileStatus file =
        found instanceof FileFinder.InFolder data ? data.file() : ((FileFinder.Loose) found).file();
    Path path = file.getPath();
    if (storage.isSpecial(path)) {
      throw new BadDataException(Storage.display(path) + " is a pipe or a device, not a file");
    }
    FileVersion now = FileVersion.of(storage, path);
    Format format =
        found instanceof FileFinder.InFolder data ? data.format() : formatOf(now.status());
    return format == null
        ? List.of()
        : List.of(
            new Versioned(
                format.open(storage, path, now.status().getLen(), request), now.version()));
  }

  private @Nullable Format formatOf(FileStatus file) throws IOException {
    String name = Storage.display(file.getPath());
    Format named = namedFormat(file.getPath());
    if (file.getLen() == 0 && (named == null || !named.has(Format.Trait.TEXT))) {
      if (named != null && !file.getPath().getName().startsWith("part-")) {
        throw new BadDataException(
            "%s is empty: it lacks even the header of a %s file".formatted(name, named.word()));
      }
      return null;
    }
    Format format = Formats.recognise(storage, file).orElse(named);
    if (format == null) {
      throw new UsageException(
          name
              + mark(
                  ": its name does not tell its format; give --input-format csv, tsv, jsonl, lines, kv, fixed or tera"));
    }
    return format;
  }

  private @Nullable Format namedFormat(Path path) {
    ReadOptions options = request.options();
    String asked = options.format();
    if (asked != null) {
      return Formats.named(asked);
    }
    Format byName = Formats.ofInputName(path.getName()).orElse(null);

    if (byName == null
        || (byName.has(Format.Trait.TEXT)
            && !byName.has(Format.Trait.DELIMITED)
            && !byName.has(Format.Trait.TYPED))) {
      if (options.layout() != null) {
        return Formats.named("fixed");
      }
      if (options.delimiter() != null || options.dialect() != null) {
        return Formats.named(Dialect.of(options, ',').delimiter() == '\t' ? "tsv" : "csv");
      }
    }
    return byName;
  }
}
