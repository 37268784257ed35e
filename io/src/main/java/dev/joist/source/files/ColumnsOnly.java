package dev.joist.source.files;

import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.format.RowReader;
import dev.joist.schema.Schema;
import dev.joist.source.read.BlockFile;
import dev.joist.storage.Storage;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A file whose rows are all left out, and which is kept only so that its table has columns. */
record ColumnsOnly(Path path, Schema schema) implements DataFile {
  @Override
  public List<String> columns() {
    return schema.names();
  }

  @Override
  public long length() {
    return 0;
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public RowReader read(Storage storage, Range range) {
    return new BlockFile(schema, null).read(storage, range);
  }
}
