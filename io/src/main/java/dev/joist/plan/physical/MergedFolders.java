package dev.joist.plan.physical;

import static dev.joist.Wording.mark;

import dev.joist.BadDataException;
import dev.joist.format.Formats;
import dev.joist.format.manifest.FolderName;
import dev.joist.format.manifest.FolderSpellings;
import dev.joist.plan.logical.Node;
import dev.joist.plan.logical.Scan;
import dev.joist.schema.Schema;
import dev.joist.source.files.WholeFiles;
import dev.joist.source.read.TableFile;
import dev.joist.source.step.RowStep;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * What a merge has read of the partitioned table that it writes to. Its result stands for all rows
 * of the folders that it read whole, so those that get no rows go. Any other folder it must leave
 * alone, since it does not know all that is in it.
 *
 * @param columns those that the folders stand for
 * @param whole the folders that were read whole, each as its values
 * @param unread the other folders that hold data
 */
public record MergedFolders(
    String table, List<String> columns, Set<List<String>> whole, Set<List<String>> unread)
    implements Serializable {
  /** Empty unless a merge's base lies in this table. */
  static Optional<MergedFolders> of(Storage storage, Path top, Node base) throws IOException {
    if (!(RowChain.of(base).base().operation() instanceof Scan)) {
      return Optional.empty();
    }
    Map<Path, TableFile> read = new HashMap<>();
    for (TableFile file : RowChain.preview(base).files()) {
      Path path = file.data().path();
      // A MapFile is listed as its folder.
      boolean inFolder =
          Formats.ofFolders().stream()
              .anyMatch(format -> format.dataOf(path.getParent()).equals(path));
      read.put(Storage.real(path), file);
      if (inFolder) {
        read.put(Storage.real(path.getParent()), file);
      }
    }
    List<String> columns = List.of();
    Set<List<String>> whole = new HashSet<>();
    Set<List<String>> unread = new HashSet<>();
    for (Map.Entry<Path, List<Path>> leaf : FolderTree.of(storage, top).leaves().entrySet()) {
      boolean isWhole = true;
      List<FolderName> names = FolderName.above(leaf.getValue().get(0), top.depth());
      for (Path data : leaf.getValue()) {
        TableFile file = read.get(Storage.real(data));
        isWhole = isWhole && file != null && WholeFiles.isReadWhole(storage, file);
        if (file != null) {
          columns = names.stream().map(FolderName::column).toList();
        }
      }
      (isWhole ? whole : unread).add(names.stream().map(FolderName::value).toList());
    }
    return columns.isEmpty()
        ? Optional.empty()
        : Optional.of(new MergedFolders(Storage.display(top), columns, whole, unread));
  }

  /** Changes of which none, not even a deletion, may name a folder that was not read whole. */
  public Node guard(Node changes) {
    Schema schema = changes.schema();
    if (unread.isEmpty() || !columns.stream().allMatch(name -> schema.find(name).isPresent())) {
      return changes;
    }
    return changes.through(
        new Guard(this, schema, schema.indexesOf(columns)),
        schema,
        "Check the folders that are changed");
  }

  /**
   * The folders that go besides those that got rows. Each is a path within the table.
   *
   * @throws BadDataException if a folder that was not read whole got rows
   */
  Set<String> emptied(Set<String> written, Set<String> existing) {
    Set<List<String>> filled =
        written.stream().map(MergedFolders::values).collect(Collectors.toSet());
    for (List<String> folder : filled) {
      if (unread.contains(folder)) {
        throw notRead(folder);
      }
    }
    return existing.stream()
        .filter(folder -> whole.contains(values(folder)) && !filled.contains(values(folder)))
        .collect(Collectors.toSet());
  }

  private static List<String> values(String folder) {
    return Stream.of(folder.split("/"))
        .flatMap(name -> FolderName.parse(name).stream())
        .map(FolderName::value)
        .toList();
  }

  private BadDataException notRead(List<String> folder) {
    return new BadDataException(
        mark("the merge would change the folder %s of %s, but has not read all of it; read that folder too, with no --where or --filter on other columns than the folders'")
            .formatted(
                IntStream.range(0, Math.min(columns.size(), folder.size()))
                    .mapToObj(i -> columns.get(i) + "=" + folder.get(i))
                    .collect(Collectors.joining("/")),
                table));
  }

  private record Guard(MergedFolders folders, Schema schema, List<Integer> places)
      implements RowStep {
    @Override
    public BitSet needs(BitSet required) {
      BitSet needed = (BitSet) required.clone();
      places.forEach(needed::set);
      return needed;
    }

    @Override
    public Worker start() {
      Map<List<String>, List<String>> unread = new HashMap<>();
      folders.unread.forEach(folder -> unread.put(identity(folder), folder));
      folders.whole.forEach(folder -> unread.remove(identity(folder)));
      return batch ->
          batch.retain(
              row -> {
                List<String> values =
                    places.stream().map(place -> batch.row(row).text(place).toString()).toList();
                // A deletion that has only its key names no folder.
                List<String> folder = values.contains("") ? null : unread.get(identity(values));
                if (folder != null) {
                  throw folders.notRead(folder);
                }
                return true;
              });
    }

    private List<String> identity(List<String> values) {
      return IntStream.range(0, Math.min(values.size(), places.size()))
          .mapToObj(
              i ->
                  FolderSpellings.identity(
                      schema.columns().get(places.get(i)).type(), values.get(i)))
          .toList();
    }
  }
}
