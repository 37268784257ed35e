package dev.joist.format.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.joist.BadDataException;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.Row;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.DataFile;
import dev.joist.format.ForwardingReader;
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
    return new Reader(objects.read(storage, range));
  }

  @Override
  public RowReader probe(Storage storage, long offset) throws IOException {
    return new Reader(objects.probe(storage, offset)) {
      @Override
      void reject(JsonProcessingException failure) {}
    };
  }

  @Override
  public RowReader decode(InputStream chunks, Range range) throws IOException {
    return new Reader(objects.decode(chunks, range));
  }

  private class Reader extends ForwardingReader {
    private final JsonRow row = new JsonRow(JsonFile.this);

    Reader(RowReader lines) {
      super(lines);
    }

    @Override
    public boolean next() throws IOException {
      while (source.next()) {
        Slice line = source.row().text(0);
        if (ObjectParser.isBlank(line)) {
          continue;
        }
        try {
          String surprise = row.parse(line);
          if (surprise != null) {
            throw wrongGuess(surprise);
          }
          return true;
        } catch (JsonProcessingException e) {
          reject(e);
        }
      }
      return false;
    }

    void reject(JsonProcessingException failure) throws IOException {
      throw fault(ObjectParser.problem(row.line(), failure));
    }

    private String surpriseIn(String field) {
      int place = columns().indexOf(field);
      if (place < 0) {
        return "is in none of the first rows";
      }
      return fields.get(place).shape().hasDoubles()
          ? "has NaN or Infinity in some rows, and here a value that no double holds"
          : "holds a kind of value that it does not in the first rows";
    }

    private BadDataException wrongGuess(String field) throws IOException {
      String name = field.matches("\\w+") ? field : '"' + field.replace("\"", "\"\"") + '"';
      String problem =
          "the field %s %s; give it a type with --types, such as %s"
              .formatted(
                  Slice.of(field).quoted(), surpriseIn(field), Slice.of(name + ":json").quoted());
      String message = String.valueOf(fault(problem).getMessage());
      // Rows that have been printed would be printed again.
      return guess != null && guess.purpose() == ReadRequest.Purpose.JOB
          ? new PlanAgainException(message, Lesson.SURVEY_ALL_ROWS)
          : new BadDataException(message);
    }

    @Override
    public Row row() {
      return row;
    }
  }
}
