package dev.joist.format.json;

import static dev.joist.Wording.mark;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnTypes;
import dev.joist.format.BadRowException;
import dev.joist.format.RowReader;
import dev.joist.format.json.JsonShape.Kind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of rows, and their kinds. Its memory is bounded whatever the rows hold: an
 * object that is used as a map, with ever new names, stays JSON.
 */
final class ShapeFinder {
  /** The members that a struct may have. */
  static final int MAX_MEMBERS = 1000;

  /** The members of all structs together. */
  static final int MAX_ALL_MEMBERS = 20_000;

  /** The characters in the name of a column or a member. */
  static final int MAX_NAME = 1000;

  private final String file;
  private final JsonShape row = new JsonShape();
  private final ObjectParser parser = new ObjectParser();
  private int allMembers;
  private boolean sawObject;
  private @Nullable BadRowException firstFault;

  /** Messages name this file. */
  ShapeFinder(String file) {
    this.file = file;
    row.admit(Kind.OBJECT);
  }

  /** The shape of all good rows so far. */
  JsonShape shape() {
    return row;
  }

  /** Reads on until the decoded offset is past {@code bytes}. Bad rows are left for the job. */
  void read(RowReader lines, long bytes) throws IOException {
    for (boolean more = true; more && lines.offset() <= bytes; ) {
      try {
        more = lines.next();
        if (more && !ObjectParser.isBlank(lines.row().text(0))) {
          add(lines);
        }
      } catch (BadRowException e) {
        firstFault = firstFault == null ? e : firstFault;
      }
    }
  }

  /** A file with no columns counts as empty, so one that has rows must not be taken for such. */
  void refuseRowsWithoutFields() {
    if (firstFault != null) {
      throw new BadDataException(firstFault.text(), firstFault);
    }
    if (sawObject) {
      throw new BadDataException(
          file + mark(" has only objects with no fields; name a column with --types"));
    }
  }

  /** Only a row that has parsed to its end may change the shape. */
  private void add(RowReader lines) throws IOException {
    Slice line = lines.row().text(0);
    try {
      boolean fits = row.fits(parser.start(line));
      parser.finish();
      sawObject = true;
      if (!fits) {
        addMembers(row, parser.start(line), 0);
        parser.finish();
      }
    } catch (JsonProcessingException e) {
      if (firstFault == null) {
        firstFault = lines.fault(ObjectParser.problem(line, e));
      }
    }
  }

  private void addValue(JsonShape shape, JsonParser value, int depth) throws IOException {
    Kind kind = Kind.of(value);
    boolean tooDeep = depth > ColumnTypes.MAX_DEPTH && value.currentToken().isStructStart();
    shape.admit(tooDeep ? Kind.ANY : kind);
    if (shape.kind() != kind) {
      value.skipChildren();
    } else if (kind == Kind.OBJECT) {
      addMembers(shape, value, depth);
    } else if (kind == Kind.ARRAY) {
      while (value.nextToken() != JsonToken.END_ARRAY) {
        addValue(shape.element(), value, depth + 1);
      }
    }
  }

  private void addMembers(JsonShape object, JsonParser value, int depth) throws IOException {
    for (String name = value.nextFieldName(); name != null; name = value.nextFieldName()) {
      value.nextToken();
      addValue(member(object, name), value, depth + 1);
    }
  }

  /** Takes in the shape of another file's rows. */
  void add(JsonShape rows) {
    merge(row, rows);
  }

  private void merge(JsonShape shape, JsonShape other) {
    shape.admit(other.kind());
    other.members().forEach((name, member) -> merge(member(shape, name), member));
  }

  /** The member of this name, which is added if there is room. If not, the object stays JSON. */
  @SuppressWarnings("ReferenceEquality") // A nested object may have the same shape as the row.
  private JsonShape member(JsonShape object, String name) {
    JsonShape known = object.members().get(name);
    if (known != null) {
      return known;
    }
    if (object == row) {
      checkColumn(name);
    } else if (object.kind() == Kind.ANY
        || object.members().size() == MAX_MEMBERS
        || name.length() > MAX_NAME
        || ++allMembers > MAX_ALL_MEMBERS) {
      object.admit(Kind.ANY);
      return object;
    }
    JsonShape added = new JsonShape();
    object.members().put(name, added);
    return added;
  }

  private void checkColumn(String name) {
    if (row.members().size() == Limits.COLUMNS || name.length() > MAX_NAME) {
      throw new BadDataException(
          mark("%s has a field %s past the limit of %,d columns with names of %,d characters; read its rows whole with --input-format lines")
              .formatted(file, Slice.of(name).quoted(), Limits.COLUMNS, MAX_NAME));
    }
  }
}
