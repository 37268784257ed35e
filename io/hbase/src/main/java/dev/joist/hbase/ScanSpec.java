package dev.joist.hbase;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.UsageException;
import dev.joist.core.bytes.Slice;
import java.io.Serializable;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.client.Scan;

/**
 * What {@code hbase://TABLE?columns=f,g:q&from=ROW&to=ROW} asks for.
 *
 * @param columns families and {@code family:qualifier}s; none means all
 */
record ScanSpec(String table, List<String> columns, RowRange rows) implements Serializable {
  private static final List<String> PARAMETERS = List.of("columns", "from", "to");

  static ScanSpec parse(String uri) {
    String[] halves = uri.substring(HBase.SCHEME.length()).split("\\?", 2);
    Map<String, String> given = new HashMap<>();
    for (String parameter : halves.length == 1 ? new String[0] : halves[1].split("&", -1)) {
      String[] sides = parameter.split("=", 2);
      if (sides.length < 2
          || sides[1].isEmpty()
          || !PARAMETERS.contains(sides[0])
          || given.put(sides[0], sides[1]) != null) {
        throw new UsageException(
            "%s: cannot use %s; give columns=FAMILY,FAMILY:QUALIFIER, from=ROW and to=ROW at most once each"
                .formatted(uri, Slice.of(parameter).quoted()));
      }
    }
    List<String> columns =
        Stream.ofNullable(given.get("columns"))
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(ScanSpec::decode)
            .toList();
    RowRange rows =
        RowRange.between(
            decode(given.getOrDefault("from", "")), decode(given.getOrDefault("to", "")));
    if (rows.isEmpty()) {
      throw new UsageException(
          uri + " can have no rows: from must come before to, in the order of their bytes");
    }
    return new ScanSpec(halves[0], columns, rows);
  }

  /**
   * URLDecoder would put U+FFFD for bad UTF-8, and so name another row. It is only asked for bytes.
   */
  private static String decode(String text) {
    String byteForByte = new String(text.replace("+", "%2B").getBytes(UTF_8), ISO_8859_1);
    try {
      return UTF_8
          .newDecoder()
          .decode(ISO_8859_1.encode(URLDecoder.decode(byteForByte, ISO_8859_1)))
          .toString();
    } catch (IllegalArgumentException e) {
      throw new UsageException(Slice.of(text).quoted() + " has a stray %; write it as %25", e);
    } catch (CharacterCodingException e) {
      throw new UsageException(
          Slice.of(text).quoted() + " is not percent-encoded UTF-8; write a byte as \\xHH", e);
    }
  }

  String name() {
    return HBase.SCHEME + table;
  }

  List<String> families() {
    return columns.stream().map(column -> column.split(":", 2)[0]).distinct().toList();
  }

  /** The columns in the order asked for, with each family's place taken by those found in it. */
  List<CellName> arrange(SortedSet<CellName> found) {
    if (columns.isEmpty()) {
      return List.copyOf(found);
    }
    return columns.stream()
        .flatMap(
            column ->
                column.contains(":")
                    ? Stream.of(CellName.parse(column))
                    : found.stream().filter(name -> name.familyName().equals(column)))
        .distinct()
        .toList();
  }

  /** A scan of the chosen columns in a range that is not empty. */
  Scan scan(RowRange range) {
    Scan scan = new Scan().withStartRow(range.start).withStopRow(range.stop).setCacheBlocks(false);
    columns.stream()
        .filter(column -> column.contains(":"))
        .map(CellName::parse)
        .forEach(name -> scan.addColumn(name.family, name.qualifier));
    // Last, since a column that is added after its family would narrow it.
    columns.stream()
        .filter(column -> !column.contains(":"))
        .forEach(family -> scan.addFamily(ByteText.bytes(family)));
    return scan;
  }
}
