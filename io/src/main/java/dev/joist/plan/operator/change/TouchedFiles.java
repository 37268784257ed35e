package dev.joist.plan.operator.change;

import dev.joist.core.block.KeyedRecord;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.key.KeyEncoding;
import dev.joist.core.key.KeyHash;
import dev.joist.core.operator.RecordStage;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Moment;
import dev.joist.core.row.ValueKeys;
import dev.joist.format.Needs;
import dev.joist.plan.physical.KeyedInput;
import dev.joist.plan.physical.Planning;
import dev.joist.plan.physical.Source;
import dev.joist.plan.physical.TableLoad;
import dev.joist.schema.RowKey;
import dev.joist.schema.RowKeyEncoder;
import dev.joist.source.read.BadRows;
import dev.joist.source.read.FileTable;
import dev.joist.source.read.Reading;
import dev.joist.source.read.RowKeyer;
import dev.joist.source.read.Split;
import dev.joist.source.read.TableScan;
import dev.joist.source.step.RowStep;
import dev.joist.storage.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;

/**
 * Finds the files of a merge's base that hold a changed key. The client holds the changes' keys,
 * and reads the key columns of those row groups whose bounds admit one.
 */
final class TouchedFiles {
  /** The keys may take one part in so many of the client's heap. */
  private static final int HEAP_SHARE = 4;

  private static final int KEY_OVERHEAD_BYTES = 40;
  private static final int HASH_BITS_PER_KEY = 16;

  /** Encoded, and in order. */
  private final List<byte[]> keys;

  /** A bit for each key's hash, which spares most rows the search. */
  private final BitSet hashes;

  private TouchedFiles(List<byte[]> keys) {
    this.keys = keys;
    this.hashes = new BitSet((int) Math.min(1 << 30, HASH_BITS_PER_KEY * (keys.size() + 1L)));
    keys.forEach(key -> hashes.set(bit(key)));
  }

  /**
   * Tells a table which of its files a merge replaces, and gives an input that reads only those.
   *
   * @param keyedInputs the base's, and then those of the changes
   * @param key on the merge's result, which starts with the base's columns
   */
  static KeyedInput replace(
      Planning planning, TableLoad table, List<KeyedInput> keyedInputs, FileTable base, RowKey key)
      throws IOException {
    KeyedInput all = keyedInputs.get(0);
    if (keyedInputs.stream()
        .anyMatch(keyedInput -> keyedInput.source().kind() == Source.Kind.PENDING)) {
      // An input's job has not run, so this plan is only a trial. The table keeps the files that an
      // earlier attempt told it to replace.
      return all;
    }
    Optional<TouchedFiles> keys =
        table.isRunning() ? by(keyedInputs.subList(1, keyedInputs.size())) : Optional.empty();
    FileTable touched = keys.isPresent() ? keys.get().in(planning, base, key) : base;
    table.replaceOnly(touched);
    return new KeyedInput(
        planning,
        all.source().with(touched).narrowed(base.schema().all()),
        all.reading().keyers(),
        key.order(),
        RecordStage.NONE);
  }

  /** Empty if the changes flow within a pipeline, or their keys do not fit the heap. */
  private static Optional<TouchedFiles> by(List<KeyedInput> changes) throws IOException {
    if (!KeyedInput.areStored(changes)) {
      return Optional.empty();
    }
    AtomicLong room = new AtomicLong(Runtime.getRuntime().maxMemory() / HEAP_SHARE);
    List<byte[]> keys = new ArrayList<>();
    for (KeyedInput log : changes) {
      // The merge itself reports the bad rows.
      Reading reading = log.reading().with(BadRows.SKIP);
      Parallel.map(log.splits(), split -> keysOf(reading, split, room)).forEach(keys::addAll);
    }
    if (room.get() < 0) {
      return Optional.empty();
    }
    keys.sort(Arrays::compareUnsigned);
    return Optional.of(new TouchedFiles(keys));
  }

  private static List<byte[]> keysOf(Reading reading, Split split, AtomicLong room)
      throws IOException {
    List<byte[]> keys = new ArrayList<>();
    Slice key = new Slice();
    try (TableScan scan = reading.scan(List.of(split))) {
      while (room.get() >= 0 && scan.next()) {
        keys.add(scan.record().key(key).toArray());
        room.addAndGet(-KEY_OVERHEAD_BYTES - key.length());
      }
    }
    return keys;
  }

  /** The base without the files that hold none of the keys. */
  private FileTable in(Planning planning, FileTable base, RowKey key) throws IOException {
    FileTable searched =
        canBound(key.fields().get(0))
            ? base.through(new Among(key.fields().get(0), keys), base.schema())
            : base;
    Reading reading = new Reading(planning.storage(), 0, () -> keysOnly(key), BadRows.FAIL);
    Set<Path> touched = ConcurrentHashMap.newKeySet();
    Parallel.each(
        searched.narrowed(key.columns()).splits(planning.splitting()),
        split -> {
          Path file = split.file().data().path();
          if (!keys.isEmpty() && !touched.contains(file) && holdsAny(reading, split)) {
            touched.add(file);
          }
        });
    return new FileTable(
        base.schema(),
        base.files().stream().filter(file -> touched.contains(file.data().path())).toList(),
        base.notes(),
        null);
  }

  private static RowKeyer keysOnly(RowKey key) {
    RowKeyEncoder encoder = key.encoder();
    ByteSink encoded = new ByteSink();
    KeyedRecord record = new KeyedRecord();
    return (row, position) -> {
      encoded.clear();
      encoder.encode(row, encoded);
      return record.setKey(encoded, encoded.size());
    };
  }

  private boolean holdsAny(Reading reading, Split split) throws IOException {
    Slice view = new Slice();
    try (TableScan scan = reading.scan(List.of(split))) {
      while (scan.next()) {
        byte[] key = scan.record().key(view).toArray();
        if (hashes.get(bit(key))
            && Collections.binarySearch(keys, key, Arrays::compareUnsigned) >= 0) {
          return true;
        }
      }
    }
    return false;
  }

  private int bit(byte[] key) {
    return KeyHash.bucket(KeyHash.of(key, 0, key.length), hashes.size());
  }

  /** Whether the keys start with a value, never a missing one, in the order that bounds have. */
  private boolean canBound(RowKey.Field first) {
    ColumnType type = first.column().type();
    return !keys.isEmpty()
        && !KeyEncoding.isMissing(keys.get(keys.size() - 1), 0)
        && !first.descending()
        && (ColumnType.isFixedPoint(type)
            || Moment.isTemporal(type)
            || type == ColumnType.Plain.STRING)
        && ValueKeys.equalityOf(type).equals(first.encoding());
  }

  /** Changes no row, but lets a reader pass over those that no key can start with. */
  private record Among(RowKey.Field first, List<byte[]> keys) implements RowStep, Needs.Bound {
    @Override
    public Worker start() {
      return batch -> {};
    }

    @Override
    public BitSet needs(BitSet required) {
      return required;
    }

    @Override
    public List<Needs.Bound> bounds() {
      return List.of(this);
    }

    @Override
    public int column() {
      return first.index();
    }

    @Override
    public boolean mayHold(Slice least, Slice most) {
      ByteSink low = new ByteSink();
      ByteSink high = new ByteSink();
      ColumnType type = first.column().type();
      if (!ValueKeys.writeForEquality(type, least, low)
          || !ValueKeys.writeForEquality(type, most, high)) {
        return true;
      }
      int found = Collections.binarySearch(keys, low.toArray(), Arrays::compareUnsigned);
      int next = found >= 0 ? found : -found - 1;
      if (next == keys.size()) {
        return false;
      }
      byte[] key = keys.get(next);
      return Arrays.compareUnsigned(
              key, 0, Math.min(key.length, high.size()), high.array(), 0, high.size())
          <= 0;
    }
  }
}
