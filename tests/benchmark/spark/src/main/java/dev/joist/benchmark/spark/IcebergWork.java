package dev.joist.benchmark.spark;

import static org.apache.spark.sql.functions.expr;

import org.apache.spark.sql.SparkSession;

/** Work on the Iceberg tables of a Hadoop catalog, by Iceberg's own statements and procedures. */
final class IcebergWork {
  static final String CATALOG = "org.apache.iceberg.spark.SparkCatalog";

  /** At scale 1, lineitem then has more files than a small machine has cores. */
  private static final String FILE_SIZE = "'write.target-file-size-bytes' = '33554432'";

  private final SparkSession spark;

  private IcebergWork(SparkSession.Builder builder, String warehouse) {
    spark =
        configure(builder)
            .config("spark.sql.catalog.lake", CATALOG)
            .config("spark.sql.catalog.lake.type", "hadoop")
            .config("spark.sql.catalog.lake.warehouse", warehouse)
            .getOrCreate();
  }

  /** Adds Iceberg's statements, and its join of buckets. */
  static SparkSession.Builder configure(SparkSession.Builder builder) {
    return builder
        .config(
            "spark.sql.extensions",
            "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions")
        .config("spark.sql.iceberg.planning.preserve-data-grouping", true);
  }

  /** The warehouse is the output, except in the join, where it is the input. */
  static void run(SparkSession.Builder builder, String... args) {
    String output = args[args.length - 1];
    IcebergWork work = new IcebergWork(builder, args[0].equals("iceberg-join") ? args[1] : output);
    switch (args[0]) {
      case "iceberg-tables" -> work.makeTables(Integer.parseInt(args[1]), args[2], args[3]);
      case "iceberg-compact" -> work.compact(args[1]);
      case "iceberg-merge" -> work.merge(args[1]);
      case "iceberg-join" -> work.join(output);
      default -> throw new IllegalArgumentException("No such work: " + args[0]);
    }
    work.spark.stop();
  }

  private void makeTables(int smallFiles, String lineitem, String orders) {
    spark.read().parquet(lineitem).createOrReplaceTempView("l");
    spark.read().parquet(orders).createOrReplaceTempView("o");
    """
    CREATE TABLE lake.db.small USING iceberg TBLPROPERTIES (%1$s) AS SELECT /*+ REPARTITION(%2$d) */ * FROM l
    CREATE TABLE lake.db.whole USING iceberg TBLPROPERTIES (%1$s) AS SELECT * FROM l
    CREATE TABLE lake.db.lineitem USING iceberg PARTITIONED BY (bucket(8, l_orderkey)) AS SELECT * FROM l LIMIT 0
    ALTER TABLE lake.db.lineitem WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY l_orderkey
    INSERT INTO lake.db.lineitem SELECT * FROM l
    CREATE TABLE lake.db.orders USING iceberg PARTITIONED BY (bucket(8, o_orderkey)) AS SELECT * FROM o LIMIT 0
    ALTER TABLE lake.db.orders WRITE DISTRIBUTED BY PARTITION LOCALLY ORDERED BY o_orderkey
    INSERT INTO lake.db.orders SELECT * FROM o
    """
        .formatted(FILE_SIZE, smallFiles)
        .lines()
        .forEach(spark::sql);
  }

  private void compact(String key) {
    spark.sql(
        "CALL lake.system.rewrite_data_files(table => 'lake.db.t', strategy => 'sort', sort_order => '%s', options => map('rewrite-all', 'true'))"
            .formatted(key));
  }

  private void merge(String changes) {
    spark.conf().set("spark.sql.autoBroadcastJoinThreshold", "64m");
    spark.read().parquet(changes).createOrReplaceTempView("changes");
    spark.sql(
        """
        MERGE INTO lake.db.t t USING changes c
        ON t.l_orderkey = c.l_orderkey AND t.l_linenumber = c.l_linenumber
        WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *
        """);
  }

  private void join(String output) {
    spark
        .table("lake.db.lineitem")
        .join(spark.table("lake.db.orders").hint("shuffle_hash"), expr("l_orderkey = o_orderkey"))
        .drop("o_orderkey")
        .write()
        .parquet(output);
  }
}
