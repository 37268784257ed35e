package dev.joist.format.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.format.Utf8Check;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The name of a partition folder, {@code column=value}, with Hive's escapes.
 *
 * @param value empty for null, since Hive stores the two alike
 */
public record FolderName(String column, String value) {
  /** What most file systems allow in one name. */
  public static final int MAX_BYTES = 255;

  private static final String DEFAULT_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final byte[] DEFAULT_BYTES = DEFAULT_PARTITION.getBytes(UTF_8);
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final Pattern ESCAPE = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final boolean[] ESCAPED = new boolean[1 << Byte.SIZE];

  static {
    Arrays.fill(ESCAPED, 0, ' ', true);
    "\"#%'*/:=?\\{[]^\u007F".chars().forEach(mark -> ESCAPED[mark] = true);
  }

  /** Empty for a name that is no partition folder's. */
  public static Optional<FolderName> parse(String name) {
    int equals = name.indexOf('=');
    if (equals <= 0) {
      return Optional.empty();
    }
    String value = name.substring(equals + 1);
    return Optional.of(
        new FolderName(
            unescape(name.substring(0, equals)),
            value.equals(DEFAULT_PARTITION) ? "" : unescape(value)));
  }

  /** Whether an entry is a partition folder. */
  public static boolean isFolder(FileStatus entry) {
    return entry.isDirectory() && parse(entry.getPath().getName()).isPresent();
  }

  /** The partition folders that a file is in, below the first {@code depth} folders of its path. */
  public static List<FolderName> above(Path file, int depth) {
    List<FolderName> names = new ArrayList<>();
    for (Path folder = file.getParent(); folder.depth() > depth; folder = folder.getParent()) {
      parse(folder.getName()).ifPresent(name -> names.add(0, name));
    }
    return names;
  }

  /** Hive and Spark escape only ASCII. DuckDB escapes each byte of other characters too. */
  private static String unescape(String text) {
    return ESCAPE
        .matcher(text)
        .replaceAll(
            run -> {
              byte[] bytes = HEX.parseHex(run.group().replace("%", ""));
              return Matcher.quoteReplacement(
                  new String(bytes, Utf8Check.accepts(Slice.of(bytes)) ? UTF_8 : ISO_8859_1));
            });
  }

  /** How the names of a column's folders begin. None is hidden, whatever the column is called. */
  static byte[] prefix(String column) {
    ByteSink out = new ByteSink();
    write(Slice.of(column), column.startsWith(".") ? 1 : 0, out);
    out.write('=');
    return out.toArray();
  }

  /** Appends what follows the prefix. It holds no slash, so a value cannot lead anywhere else. */
  public static void writeValue(Slice value, ByteSink out) {
    if (value.length() == 0) {
      out.write(DEFAULT_BYTES);
    } else {
      write(value, value.contentEquals(DEFAULT_BYTES) ? 1 : 0, out);
    }
  }

  /** The first {@code forced} bytes are escaped even if they need not be. */
  private static void write(Slice text, int forced, ByteSink out) {
    for (int i = 0; i < text.length(); i++) {
      byte next = text.array()[text.start() + i];
      if (i < forced || ESCAPED[next & 0xFF]) {
        out.write('%');
        out.write(HEX.toHighHexDigit(next));
        out.write(HEX.toLowHexDigit(next));
      } else {
        out.write(next);
      }
    }
  }
}
