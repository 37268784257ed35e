package dev.joist.benchmark;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The inputs and their right answers, each made when first asked for and then kept. */
final class Inputs {
  private static final long TERA_ROWS_PER_GB = 10_000_000;
  private static final long PAIRS = 10_000_000;
  private static final long ELEMENTS = 10_000_000;
  private static final long TICKS = 12_000_000;
  private static final int LARGE_SCALE = 8;
  private static final int FILES = 100_000;
  private static final int SMALL_FILES = 1000;
  private static final int SMALL_ROWS = 1000;

  private final Bench bench;
  private final Path home;
  private final double scale;

  private interface Maker {
    void make(Path path) throws IOException;
  }

  Inputs(Bench bench, Path home, double scale) {
    this.bench = bench;
    this.home = home;
    this.scale = scale;
  }

  Lazy<Path> tera(int gigabytes) {
    return teraRows("tera-" + gigabytes + "g", Math.round(gigabytes * scale * TERA_ROWS_PER_GB));
  }

  Lazy<Path> smallTera() {
    return teraRows("tera-small", SMALL_ROWS);
  }

  Lazy<Path> hotTera(int gigabytes) {
    return kept("tera-" + gigabytes + "g-hot", path -> Tables.hotTera(tera(gigabytes).get(), path));
  }

  Lazy<Path> sequenceFiles() {
    return kept("sequence-files", path -> SnappyFiles.write(tera(1).get(), path));
  }

  Lazy<Path> lineitem() {
    return kept(
        "lineitem.tsv", path -> Tables.tpch(TpchTable.LINE_ITEM, scale, Long.MAX_VALUE, path));
  }

  Lazy<Path> smallLineitem() {
    return kept(
        "lineitem-small.tsv", path -> Tables.tpch(TpchTable.LINE_ITEM, 1, SMALL_ROWS, path));
  }

  Lazy<Path> hotLineitem() {
    return kept("lineitem-hot.tsv", path -> Tables.hotLineitem(lineitem().get(), path));
  }

  Lazy<Path> orders() {
    return kept("orders.tsv", path -> Tables.tpch(TpchTable.ORDERS, scale, Long.MAX_VALUE, path));
  }

  Lazy<Path> gzippedLineitem() {
    return kept("lineitem.tsv.gz", path -> Tables.gzip(lineitem().get(), path));
  }

  Lazy<Path> nextLineitem() {
    return kept("lineitem-next.tsv", path -> new NextDay(lineitem().get()).write(path));
  }

  /** As many trades, and as many quotes, as there are lineitems. */
  Ticks ticks() {
    return new Ticks(Math.round(scale * TICKS));
  }

  Lazy<Path> ticks(Ticks.Kind kind) {
    return kept(kind.name().toLowerCase(Locale.ROOT) + ".tsv", path -> ticks().write(kind, path));
  }

  Lazy<Path> trades(Ticks ticks) {
    return kept("trades-" + ticks.count() + ".tsv", path -> ticks.write(Ticks.Kind.TRADES, path));
  }

  /** A TSV table as one Parquet file. */
  Lazy<Path> parquet(Lazy<Path> table) {
    return () ->
        kept(
                table.get().getFileName().toString().replace(".tsv", ".parquet"),
                path -> ParquetFiles.write(table.get(), path))
            .get();
  }

  /** A TPC-H table at scale 8, as a folder of Parquet files beside those of the other tables. */
  Path largeTable(String name) throws IOException {
    return kept(
            "large/" + name,
            path -> TpchParquet.write(TpchTable.getTable(name), LARGE_SCALE * scale, path))
        .get();
  }

  /** A query's rows as one Parquet file. */
  Lazy<Path> selected(String name, Lazy<String> query) {
    return kept(name + ".parquet", path -> ParquetFiles.write(query.get(), path));
  }

  /**
   * Spark's Iceberg tables. They name their own paths, so they are made in place and then marked.
   */
  Lazy<Path> warehouse() {
    Path warehouse = home.resolve("warehouse");
    Lazy<Path> mark =
        kept(
            "warehouse.made",
            path -> {
              Parts.delete(warehouse);
              String work = "iceberg-tables " + (int) Math.ceil(scale * SMALL_FILES);
              make(Tool.SPARK, work, List.of(parquet(lineitem()), parquet(orders())), warehouse);
              Files.createFile(path);
            });
    return () -> mark.get().resolveSibling(warehouse.getFileName());
  }

  /** The files of one of those tables, as a plain folder. */
  Lazy<Path> filesOf(String table) {
    return kept(
        table + "-files",
        path -> {
          List<Path> files = Parts.of(warehouse().get().resolve("db/" + table + "/data"));
          Files.createDirectories(path);
          for (Path file : files) {
            Files.createLink(path.resolve(file.getFileName()), file);
          }
        });
  }

  Path jobFile(String name) {
    return bench.file("jobs/" + name + ".yaml");
  }

  Lazy<Path> copies(Lazy<Path> file, int count) {
    return () ->
        kept(
                count + "-of-" + file.get().getFileName().toString().replace('.', '-'),
                path -> Tables.copies(file.get(), count, path))
            .get();
  }

  /** A folder of 100,000 files of ten lineitems each. */
  Lazy<Path> manyFiles() {
    return copies(
        kept("ten.tsv", path -> Tables.tpch(TpchTable.LINE_ITEM, 1, 10, path)),
        (int) Math.ceil(scale * FILES));
  }

  /** Lineitem and orders in a peer's own buckets. */
  List<Lazy<Path>> buckets(Tool peer) {
    return List.of(
        kept("lineitem-" + peer, path -> make(peer, "bucket", List.of(lineitem()), path)),
        kept("orders-" + peer, path -> make(peer, "bucket", List.of(orders()), path)));
  }

  /** Not kept between invocations, since the Joist that is timed may write them differently. */
  List<Lazy<Path>> joistBuckets() {
    Lazy<Path> lineitem =
        once(
            bench.temporary("lineitem-joist"),
            path -> make(Tool.JOIST, "bucket --key l_orderkey:int", List.of(lineitem()), path));
    Lazy<Path> orders =
        once(
            bench.temporary("orders-joist"),
            path ->
                make(
                    Tool.JOIST,
                    "bucket --key o_orderkey:int --like",
                    List.of(lineitem, orders()),
                    path));
    return List.of(lineitem, orders);
  }

  String flinkMaster() throws IOException {
    return bench.flinkMaster();
  }

  /** How many elements the library's rows make. A join needs some on each side. */
  long elementCount() {
    return Math.max(SMALL_ROWS, Math.round(scale * ELEMENTS));
  }

  Lazy<Path> prose() {
    return kept("prose.txt", path -> Prose.write(elementCount() / 2, path));
  }

  long pairCount() {
    return Math.max(1, Math.round(scale * PAIRS));
  }

  /** The {@link Pairs} in buckets, which both Joist and Hadoop can search. Not kept either. */
  Lazy<Path> mapFiles() {
    Lazy<Path> pairs =
        kept("pairs.txt", path -> Pairs.write(LongStream.range(0, pairCount()), path));
    return once(
        bench.temporary("pairs-joist"),
        path ->
            make(
                Tool.JOIST,
                "bucket --input-format kv --key key --format mapfile",
                List.of(pairs),
                path));
  }

  /** The output holds a text input's rows, in an order. */
  Lazy<Check> rowsOf(Lazy<Path> input, Layout layout, Order order) {
    return () -> Check.rows(layout, order, digestOf(input));
  }

  Digest digestOf(Lazy<Path> text) throws IOException {
    return answer("rows", text, () -> Digest.of(text.get(), Layout.TEXT, Order.ANY));
  }

  Lazy<Check> joinedToOrders(Lazy<Path> lineitem, Layout layout) {
    return answered("join", lineitem, layout, () -> Reference.join(lineitem.get(), orders().get()));
  }

  /** The output holds the rows that answer a question about an input, in any order. */
  Lazy<Check> answered(String question, Lazy<Path> input, Layout layout, Lazy<Digest> answer) {
    return () -> Check.rows(layout, Order.ANY, answer(question, input, answer));
  }

  Digest answer(String question, Lazy<Path> input, Lazy<Digest> answer) throws IOException {
    return answer(input.get().getFileName() + "." + question, answer);
  }

  Digest answer(String name, Lazy<Digest> answer) throws IOException {
    return Digest.parse(
        Files.readString(
            kept("answers/" + name, path -> Files.writeString(path, answer.get().toString()))
                .get()));
  }

  private Lazy<Path> teraRows(String name, long rows) {
    return kept(name, path -> make(Tool.JOIST, "gen tera --rows " + rows, List.of(), path));
  }

  private void make(Tool tool, String words, List<Lazy<Path>> inputs, Path path)
      throws IOException {
    bench.run(tool, Entrant.DEFAULT_HEAP, Bench.words(words, inputs), path);
  }

  private Lazy<Path> kept(String name, Maker maker) {
    return once(home.resolve(name), maker);
  }

  /** Makes a path under another name first, so that an interrupted run leaves no short input. */
  private Lazy<Path> once(Path path, Maker maker) {
    return () -> {
      if (!Files.exists(path)) {
        System.err.println("  making " + path);
        Path unfinished = bench.temporary("unfinished-" + path.getFileName());
        Parts.delete(unfinished);
        maker.make(unfinished);
        Files.createDirectories(path.getParent());
        Files.move(unfinished, path);
      }
      return path;
    };
  }
}
