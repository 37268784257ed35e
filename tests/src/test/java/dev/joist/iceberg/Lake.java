package dev.joist.iceberg;

import dev.joist.runner.local.LocalRunner;
import dev.joist.table.Write;
import dev.joist.testing.Joist;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.io.CloseableIterable;

/**
 * The table {@link #TABLE} of a catalog, as Joist writes it and as Iceberg's own reader sees it.
 */
public record Lake(Catalog catalog, Map<String, String> settings, Configuration files) {
  public static final String TABLE = "iceberg://lake/db.t";
  static final TableIdentifier ID = TableIdentifier.of("db", "t");

  /** A Hadoop catalog, on a file system that takes these settings. */
  public static Lake in(Object warehouse, Map<String, String> hadoop) {
    Configuration files = new Configuration();
    hadoop.forEach(files::set);
    files.set("fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem");
    Map<String, String> settings = new HashMap<>(hadoop);
    settings.put("iceberg.catalog.lake.type", "hadoop");
    settings.put("iceberg.catalog.lake.warehouse", warehouse.toString());
    return new Lake(new HadoopCatalog(files, warehouse.toString()), settings, files);
  }

  public List<String> options() {
    return settings.entrySet().stream().map(each -> "-D" + each).toList();
  }

  public Joist.Result joist(Object... call) {
    return Joist.run(List.of(call), options());
  }

  /** A pipeline that has seen the table as it is now, and may run later. */
  public Pipeline pipelineOf(Write write) {
    PipelineOptions options = PipelineOptionsFactory.create();
    options.setRunner(LocalRunner.class);
    Pipeline pipeline = Pipeline.create(options);
    pipeline.apply(write.withSettings(settings));
    return pipeline;
  }

  /** The same catalog, with one more property for Joist. */
  public Lake with(String property, Object value) {
    Map<String, String> more = new HashMap<>(settings);
    more.put("iceberg.catalog.lake." + property, value.toString());
    return new Lake(catalog, more, files);
  }

  public Table table() {
    return catalog.loadTable(ID);
  }

  public List<Snapshot> snapshots() {
    return all(CloseableIterable.withNoopClose(table().snapshots()));
  }

  List<FileScanTask> tasks() {
    return all(table().newScan().includeColumnStats().planFiles());
  }

  List<String> locations() {
    return tasks().stream().map(task -> task.file().location()).toList();
  }

  /** Each row as its values with commas between them. */
  public List<String> rows() {
    return rows(IcebergGenerics.read(table()));
  }

  static List<String> rows(IcebergGenerics.ScanBuilder scan) {
    List<String> rows = new ArrayList<>();
    for (Record record : all(scan.build())) {
      StringJoiner row = new StringJoiner(",");
      for (int i = 0; i < record.size(); i++) {
        row.add(String.valueOf(record.get(i)));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  /** The files in its data folder that no snapshot lists. */
  public List<String> strays() throws IOException {
    Set<String> listed = new HashSet<>();
    for (Snapshot snapshot : snapshots()) {
      for (FileScanTask task :
          all(table().newScan().useSnapshot(snapshot.snapshotId()).planFiles())) {
        listed.add(new Path(task.file().location()).getName());
        task.deletes().forEach(file -> listed.add(new Path(file.location()).getName()));
      }
    }
    Path data = new Path(table().location(), "data");
    FileSystem system = data.getFileSystem(files);
    List<String> strays = new ArrayList<>();
    for (RemoteIterator<LocatedFileStatus> found = system.listFiles(data, true);
        found.hasNext(); ) {
      strays.add(found.next().getPath().getName());
    }
    strays.removeAll(listed);
    return strays;
  }

  private static <T> List<T> all(CloseableIterable<T> items) {
    List<T> all = new ArrayList<>();
    try (items) {
      items.forEach(all::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return all;
  }
}
