package dev.joist.format.json;

import static dev.joist.Wording.mark;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.joist.BadDataException;
import dev.joist.core.batch.Batch;
import dev.joist.core.batch.Columns;
import dev.joist.core.batch.RowColumns;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.Row;
import dev.joist.engine.PlanAgainException;
import dev.joist.format.BadRowException;
import dev.joist.format.BatchReader;
import dev.joist.format.ReadRequest;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses batches of lines, each of which is an object or blank. */
final class JsonReader implements BatchReader {
  private final JsonFile file;
  private final BatchReader source;
  private final boolean strict;
  private final JsonRow model;
  private final @Nullable JsonRow[] rows;

  /** For each row, its line in the source's batch. */
  private final int[] lineOf;

  private final Batch batch = new Batch();
  private final Columns columns =
      new RowColumns() {
        @Override
        public Row row(int row) {
          return requireNonNull(rows[row]);
        }
      };
  private Batch lines = new Batch();
  private int lineCount;
  private int nextLine;

  /** A reader that is not strict passes over lines that are no JSON. */
  JsonReader(JsonFile file, BatchReader source, boolean strict) {
    this.file = file;
    this.source = source;
    this.strict = strict;
    this.model = new JsonRow(file);
    this.rows = new JsonRow[Batch.maxRows(file.fields().size())];
    this.lineOf = new int[rows.length];
  }

  @Override
  public @Nullable Batch next() throws IOException {
    int count = 0;
    while (count == 0) {
      lineOf[0] = 0;
      if (nextLine == lineCount) {
        Batch more = source.next();
        if (more == null) {
          return null;
        }
        lines = more;
        lineCount = more.size();
        nextLine = 0;
      }
      count = parseLines();
    }
    return batch.reset(count, columns);
  }

  /** It stops before a line that is amiss, so that the rows above it come first. */
  private int parseLines() throws IOException {
    int count = 0;
    for (; count < rows.length && nextLine < lineCount; nextLine++) {
      Slice line = lines.row(nextLine).text(0);
      if (ObjectParser.isBlank(line)) {
        continue;
      }
      lineOf[count] = nextLine;
      try {
        String surprise = rowAt(count).parse(line);
        if (surprise == null) {
          count++;
        } else if (count > 0) {
          break;
        } else {
          nextLine++;
          throw wrongGuess(surprise);
        }
      } catch (JsonProcessingException e) {
        if (count > 0) {
          break;
        }
        if (strict) {
          nextLine++;
          throw fault(0, ObjectParser.problem(rowAt(0).line(), e));
        }
      }
    }
    return count;
  }

  private JsonRow rowAt(int number) {
    JsonRow row = rows[number];
    if (row == null) {
      row = model.another();
      rows[number] = row;
    }
    return row;
  }

  private String surpriseIn(String field) {
    int place = file.columns().indexOf(field);
    if (place < 0) {
      return "is in none of the first rows";
    }
    return file.fields().get(place).shape().hasDoubles()
        ? "has NaN or Infinity in some rows, and here a value that no double holds"
        : "holds a kind of value that it does not in the first rows";
  }

  private BadDataException wrongGuess(String field) throws IOException {
    String name = field.matches("\\w+") ? field : '"' + field.replace("\"", "\"\"") + '"';
    String problem =
        mark("the field %s %s; give it a type with --types, such as %s")
            .formatted(
                Slice.of(field).quoted(), surpriseIn(field), Slice.of(name + ":json").quoted());
    String message = fault(0, problem).text();
    JsonFile.Guess guess = file.guess();
    // Rows that have been printed would be printed again.
    return guess != null && guess.purpose() == ReadRequest.Purpose.JOB
        ? new PlanAgainException(message, JsonFile.Lesson.SURVEY_ALL_ROWS)
        : new BadDataException(message);
  }

  @Override
  public long offset(int row) {
    return source.offset(lineOf[row]);
  }

  @Override
  public long storedPosition() throws IOException {
    return source.storedPosition();
  }

  @Override
  public BadRowException fault(int row, String problem) throws IOException {
    return source.fault(lineOf[row], problem);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
