package dev.joist.format;

import static dev.joist.Wording.mark;
import static java.util.stream.Collectors.joining;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.codec.Codec;
import dev.joist.core.bytes.Slice;
import dev.joist.options.WriteOptions;
import dev.joist.schema.Projection;
import dev.joist.schema.Schema;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FileStatus;

/** The formats that are on the classpath. */
public final class Formats {
  private static final int HEAD_BYTES = 16;

  private static final List<Format> ALL =
      ServiceLoader.load(FormatRegistrar.class, Formats.class.getClassLoader()).stream()
          .flatMap(registrar -> registrar.get().formats().stream())
          .distinct()
          .toList();

  private Formats() {}

  /** The format that a table came from. */
  public static Format of(Schema schema) {
    return (Format) schema.format();
  }

  /** The words that users may give. */
  public static List<String> words() {
    return ALL.stream()
        .filter(format -> !format.has(Format.Trait.INTERNAL))
        .map(Format::word)
        .sorted()
        .toList();
  }

  /** Any format, by its word in a manifest. */
  public static Optional<Format> find(String word) {
    return ALL.stream().filter(format -> format.word().equalsIgnoreCase(word)).findFirst();
  }

  /** The format that a call names. */
  public static Format named(String word) {
    return find(word)
        .filter(format -> !format.has(Format.Trait.INTERNAL))
        .orElseThrow(
            () ->
                new UsageException(
                    "there is no format %s; there are %s"
                        .formatted(Slice.of(word).quoted(), String.join(", ", words()))));
  }

  /** The format that an input's name asks for, under any compression extension. */
  public static Optional<Format> ofInputName(String name) {
    String extension = extension(name);
    return ALL.stream().filter(format -> format.extensions().contains(extension)).findFirst();
  }

  /** The format of the one file that an output's name asks for, if it asks for one. */
  public static Optional<Format> ofOutputName(String name) {
    return ALL.stream()
        .filter(format -> format.outputExtensions().contains(extension(name)))
        .findFirst();
  }

  /** A name's last ending before any codec's, in lower case; empty if it has none. */
  public static String extension(String name) {
    String plain = name.toLowerCase(Locale.ROOT);
    plain = plain.substring(0, plain.length() - Codec.ofName(plain).extension().length());
    return plain.contains(".") ? plain.substring(plain.lastIndexOf('.')) : "";
  }

  /** The format that a file's first bytes show. */
  public static Optional<Format> recognise(Storage storage, FileStatus file) throws IOException {
    byte[] head;
    try (InputStream in = storage.open(file.getPath())) {
      head = in.readNBytes(HEAD_BYTES);
    } catch (ChecksumException e) {
      throw new BadDataException(
          Storage.display(file.getPath())
              + " is damaged: it fails its checksum at offset "
              + e.getPos(),
          e);
    }
    for (Format format : ALL) {
      if (format.recognises(storage, file, head)) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }

  /** The formats whose files are folders. */
  public static List<Format> ofFolders() {
    return ALL.stream().filter(format -> format.has(Format.Trait.FOLDERS)).toList();
  }

  /** Plans an output, after refusing the options that its format has no use for. */
  public static OutputPlan plan(
      Format format, WriteOptions options, Schema source, Projection projection) {
    for (String option : options.stated()) {
      if (!format.writeOptions().contains(option)) {
        throw new UsageException(
            mark("%s is for --format %s, not %s")
                .formatted(
                    mark(option),
                    ALL.stream()
                        .filter(other -> other.writeOptions().contains(option))
                        .map(Format::word)
                        .collect(joining(", "))
                        .replaceFirst(", (\\w+)$", " and $1"),
                    format.word()));
      }
    }
    Codec codec = options.codec();
    if (codec != null) {
      codec.checkWritable();
    }
    return format.plan(options, source, projection);
  }
}
