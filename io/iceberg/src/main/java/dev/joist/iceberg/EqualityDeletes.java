package dev.joist.iceberg;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.UnreadableColumnException;
import dev.joist.core.batch.Vector;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Packed;
import dev.joist.format.BatchReader;
import dev.joist.format.managed.Deletes;
import dev.joist.format.managed.ManagedFile;
import dev.joist.format.managed.ManagedTable;
import dev.joist.format.managed.TableField;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;

/**
 * The rows of one data file that are deleted by their values: those whose key a later commit has
 * deleted. A null matches a null.
 *
 * @param sequence the data file's sequence number
 */
record EqualityDeletes(Group group, long sequence) implements Deletes {
  /** A worker loads each group once, for all its tasks. */
  private static final Cache<UUID, DeletedKeys> LOADED =
      Caffeine.newBuilder().softValues().expireAfterAccess(Duration.ofMinutes(10)).build();

  /**
   * The delete files of a scan that have the same fields and the same partition. However many they
   * are, a row is looked up once. It is complete when the scan has been planned.
   */
  static final class Group implements Serializable {
    private record Member(ManagedFile file, long sequence) implements Serializable {}

    private final UUID id = UUID.randomUUID();
    private final ManagedTable columns;
    private final Map<String, Member> members = new LinkedHashMap<>();

    Group(ManagedTable columns) {
      this.columns = columns;
    }

    ManagedTable columns() {
      return columns;
    }

    boolean has(String location) {
      return members.containsKey(location);
    }

    void add(String location, ManagedFile file, long sequence) {
      members.put(location, new Member(file, sequence));
    }

    private DeletedKeys load(Storage storage) throws IOException {
      DeletedKeys deleted =
          new DeletedKeys(
              members.values().stream().mapToLong(each -> each.file().facts().rows()).sum());
      Keys keys = new Keys(columns.fields());
      for (Member member : members.values()) {
        try (BatchReader reader = member.file().batches(storage)) {
          for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
            keys.take(batch, 0);
            for (int i = 0; i < batch.selection().count(); i++) {
              deleted.add(keys.of(batch.selection().rows()[i]), member.sequence());
            }
          }
        } catch (UnreadableColumnException e) {
          throw e.unwrap();
        }
      }
      return deleted;
    }
  }

  @Override
  public List<TableField> fields() {
    return group.columns.fields();
  }

  @Override
  public Filter open(Storage storage) throws IOException {
    DeletedKeys deleted = loaded(storage);
    Keys keys = new Keys(fields());
    return (batch, firstRow, firstField) -> {
      keys.take(batch, firstField);
      batch.retain(row -> deleted.latest(keys.of(row)) <= sequence);
    };
  }

  private DeletedKeys loaded(Storage storage) throws IOException {
    try {
      return LOADED.get(group.id, id -> Uncheck.get(() -> group.load(storage)));
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Packs the keys of a batch's rows. */
  private static final class Keys {
    private final int[] depths;
    private final Vector[] vectors;
    private final Packed.Fields members = new Packed.Fields();
    private final ByteSink key = new ByteSink();

    Keys(List<TableField> fields) {
      depths = fields.stream().mapToInt(Keys::depthOf).toArray();
      vectors = new Vector[depths.length];
    }

    /** A member comes within structs that have no other. */
    private static int depthOf(TableField field) {
      return field.inner().isEmpty() ? 0 : 1 + depthOf(field.inner().get(0));
    }

    void take(Batch batch, int firstField) {
      for (int i = 0; i < vectors.length; i++) {
        vectors[i] = batch.column(firstField + i);
      }
    }

    Slice of(int row) {
      key.clear();
      for (int i = 0; i < vectors.length; i++) {
        Slice value = vectors[i].isNull(row) ? null : vectors[i].value(row);
        for (int depth = 0; depth < depths[i] && value != null; depth++) {
          value = members.reset(value).next();
        }
        if (value == null) {
          Packed.writeNull(key);
        } else {
          Packed.writeField(value, key);
        }
      }
      return key.slice();
    }
  }
}
