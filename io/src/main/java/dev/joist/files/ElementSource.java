package dev.joist.files;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.sequence.SequenceDataFile;
import dev.joist.format.sequence.SequenceHeader;
import dev.joist.format.sequence.SequenceTable;
import dev.joist.options.Input;
import dev.joist.source.files.TableOpener;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.TableFile;
import dev.joist.storage.Storage;
import dev.joist.writable.WritableRow;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.MapCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.util.common.ReflectHelpers;
import org.apache.beam.sdk.values.KV;
import org.apache.hadoop.io.Writable;

/**
 * Files whose rows are read as elements.
 *
 * @param payloads encode a row as the coder would encode its element
 */
record ElementSource<T>(FileTable table, RowEncoder.Factory payloads, Coder<T> coder) {
  static FileTable open(Storage storage, String path) {
    try {
      return TableOpener.open(storage, List.of(Input.of(path)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The records of SequenceFiles, whose headers must name these classes or subclasses of them. */
  static <K extends Writable, V extends Writable> ElementSource<KV<K, V>> ofRecords(
      FileTable table, Class<K> keyClass, Class<V> valueClass) {
    List<SequenceDataFile> files = table.files().stream().map(ElementSource::sequenceFile).toList();
    return new ElementSource<>(
        table,
        ElementSource::recordEncoder,
        KvCoder.of(
            coder(files, "keys", SequenceHeader::keyClass, keyClass),
            coder(files, "values", SequenceHeader::valueClass, valueClass)));
  }

  static SequenceDataFile sequenceFile(TableFile file) {
    return SequenceTable.under(file.data())
        .orElseThrow(() -> new UsageException(file.name() + " is not a SequenceFile"));
  }

  private static <W extends Writable> Coder<W> coder(
      List<SequenceDataFile> files,
      String role,
      Function<SequenceHeader, String> className,
      Class<W> wanted) {
    Class<? extends W> type = wanted;
    for (SequenceDataFile file : files) {
      String name = className.apply(file.header());
      if (!name.equals(type.getName())) {
        String found =
            "%s holds %s of the class %s".formatted(Storage.display(file.path()), role, name);
        Class<?> stored =
            load(
                name,
                found
                    + ", which is not on the classpath, and "
                    + type.getName()
                    + " was asked for");
        if (!file.equals(files.get(0)) || !wanted.isAssignableFrom(stored)) {
          throw new UsageException(found + ", not " + type.getName());
        }
        type = stored.asSubclass(wanted);
      }
    }
    return new WritableBytesCoder<>(type);
  }

  private static Class<?> load(String name, String otherwise) {
    try {
      return Class.forName(name, /* initialize= */ false, ReflectHelpers.findClassLoader());
    } catch (ClassNotFoundException e) {
      throw new UsageException(otherwise, e);
    }
  }

  private static RowEncoder recordEncoder() {
    ByteSink out = new ByteSink();
    return row -> {
      out.clear();
      out.write(((WritableRow) row).serialized(0));
      out.write(((WritableRow) row).serialized(1));
      return out.slice();
    };
  }

  /** The rows of any table, as text by the columns' names. */
  static ElementSource<Map<String, String>> ofRows(FileTable table) {
    List<String> names = table.schema().names();
    if (Set.copyOf(names).size() < names.size()) {
      throw new UsageException(
          table.schema().name() + mark(" has two columns of one name; rename one with --select"));
    }
    Coder<Map<String, String>> coder = MapCoder.of(StringUtf8Coder.of(), StringUtf8Coder.of());
    return new ElementSource<>(
        table,
        () ->
            row -> {
              Map<String, String> fields = new HashMap<>();
              names.forEach(name -> fields.put(name, row.text(fields.size()).toString()));
              return encoded(coder, fields, new ByteSink());
            },
        coder);
  }

  /** What makes a new element of each record. */
  Decoder<T> decoder() {
    return new Decoder<>(table.schema().name(), coder);
  }

  record Decoder<T>(String name, Coder<T> coder) implements Serializable {
    T decode(Slice bytes) {
      ByteArrayInputStream in =
          new ByteArrayInputStream(bytes.array(), bytes.start(), bytes.length());
      try {
        T element = coder.decode(in);
        if (in.available() > 0) {
          throw new IOException("some are left over");
        }
        return element;
      } catch (IOException e) {
        throw new BadDataException(
            "%s has a record whose bytes its classes cannot read (%s); use the version of them that wrote it"
                .formatted(name, e),
            e);
      }
    }
  }

  /** An element's bytes, in a buffer that is emptied first. */
  static <T> Slice encoded(Coder<T> coder, T element, ByteSink buffer) {
    buffer.clear();
    try {
      coder.encode(element, buffer);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return buffer.slice();
  }
}
