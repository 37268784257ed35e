package dev.joist.format;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.row.ColumnType;
import dev.joist.core.row.ColumnTypes;
import dev.joist.core.text.CommaLists;
import dev.joist.options.ReadOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One item of {@code --types}: {@code COLUMN:TYPE}. */
public record StatedType(String column, ColumnType type) implements Serializable {
  private static final Pattern FORM = Pattern.compile("(?s)\\s*((?:\"[^\"]*\")+|[^:]*)\\s*:(.*)");

  /** All that some options state. */
  public static List<StatedType> of(ReadOptions options) {
    return options.types().stream()
        .flatMap(list -> items(list).stream())
        .map(StatedType::parse)
        .toList();
  }

  /** The commas between a nested type's angle brackets do not end an item. */
  private static List<String> items(String list) {
    List<String> items = new ArrayList<>();
    String open = "";
    for (String piece : CommaLists.split(list, ',')) {
      open = open.isEmpty() ? piece : open + "," + piece;
      String bare = open.replaceAll("\"[^\"]*\"", "");
      if (bare.replace("<", "").length() >= bare.replace(">", "").length()) {
        items.add(open);
        open = "";
      }
    }
    return open.isEmpty() ? items : Stream.concat(items.stream(), Stream.of(open)).toList();
  }

  private static StatedType parse(String item) {
    Matcher form = FORM.matcher(item);
    if (!form.matches()) {
      throw new UsageException(mark("--types: '") + item + "' is not COLUMN:TYPE, such as id:int");
    }
    return new StatedType(
        CommaLists.unquote(form.group(1)), ColumnTypes.parse(form.group(2).strip()));
  }
}
