package dev.joist.dataset;

import dev.joist.source.infer.ColumnProfile;
import dev.joist.source.read.FileTable;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code inspect --stats} tells of a column. The components' names are those of its JSON.
 *
 * @param type for text with no type, the one that a typed file would give it
 * @param least null if it has no values, or they are nested and so have no order
 * @param distinct an estimate, mostly within 3%, that does not count missing values
 */
public record ColumnStatistics(
    String column,
    String type,
    long missing,
    @Nullable String least,
    @Nullable String greatest,
    long distinct) {
  /** Reads all of a table. */
  public static List<ColumnStatistics> of(Storage storage, FileTable table) throws IOException {
    return ColumnProfile.allOf(storage, table).stream()
        .map(
            each ->
                new ColumnStatistics(
                    each.name(),
                    each.type().toString(),
                    each.missing(),
                    each.least(),
                    each.greatest(),
                    each.distinct()))
        .toList();
  }
}
