package dev.joist.delta;

import dev.joist.format.managed.Deletes;
import dev.joist.storage.Storage;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.deletionvectors.RoaringBitmapArray;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The deleted positions of one file, as the log describes them.
 *
 * @param table the table's folder
 */
record DeletionVector(
    String table,
    String storageType,
    String pathOrBits,
    @Nullable Integer offset,
    int bytes,
    long cardinality)
    implements Deletes {

  static Deletes of(String table, DeletionVectorDescriptor vector) {
    return new DeletionVector(
        table,
        vector.getStorageType(),
        vector.getPathOrInlineDv(),
        vector.getOffset().orElse(null),
        vector.getSizeInBytes(),
        vector.getCardinality());
  }

  @Override
  public Filter open(Storage storage) throws IOException {
    DeletionVectorDescriptor vector =
        new DeletionVectorDescriptor(
            storageType, pathOrBits, Optional.ofNullable(offset), bytes, cardinality);
    RoaringBitmapArray deleted =
        StorageEngine.asking(
            "a deletion vector of " + table,
            () ->
                DeletionVectorUtils.loadNewDvAndBitmap(new StorageEngine(storage), table, vector)
                    ._2);
    return Filter.ofPositions(deleted::contains);
  }
}
