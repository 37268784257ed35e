package dev.joist.format.json;

import dev.joist.core.row.ColumnType;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.DataFile;
import dev.joist.format.Range;
import dev.joist.format.ReadRequest;
import dev.joist.format.RowReader;
import dev.joist.format.StatedType;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file of objects.
 *
 * @param objects the same file as rows of one column, each the text of an object or blank
 * @param guess what the fields were made of; null for a dataset's part, whose manifest has them
 */
record JsonFile(DataFile objects, List<Field> fields, @Nullable Guess guess) implements DataFile {
  /** What some rows have shown, what the call states, and what the rows are read for. */
  record Guess(JsonShape rows, List<StatedType> stated, ReadRequest.Purpose purpose)
      implements Serializable {}

  /**
   * A sample has missed something, so every JSON file must be read through before a plan is made.
   */
  enum Lesson implements PlanAgainException.Lesson {
    SURVEY_ALL_ROWS
  }

  /** Whether a value's JSON, as it stands, is a way to write its column's type. */
  boolean isVerbatim() {
    return guess == null
        || guess.stated().stream().allMatch(each -> each.type() == ColumnType.Plain.JSON);
  }

  @Override
  public Path path() {
    return objects.path();
  }

  @Override
  public long length() {
    return objects.length();
  }

  @Override
  public List<String> columns() {
    return fields.stream().map(Field::name).toList();
  }

  @Override
  public boolean splittable() {
    return objects.splittable();
  }

  @Override
  public boolean guessesRowStarts() {
    return objects.guessesRowStarts();
  }

  @Override
  public RowReader read(Storage storage, Range range) throws IOException {
    return new JsonReader(this, objects.read(storage, range).batches(), true).rows();
  }

  @Override
  public RowReader probe(Storage storage, long offset) throws IOException {
    return new JsonReader(this, objects.probe(storage, offset).batches(), false).rows();
  }

  @Override
  public RowReader decode(InputStream chunks, Range range) throws IOException {
    return new JsonReader(this, objects.decode(chunks, range).batches(), true).rows();
  }
}
