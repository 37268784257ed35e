package dev.joist.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Folders in which another system's log says which files count. */
class GovernedFolderTest extends InFolder {
  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, k=1, Delta",
    "_spark_metadata/0, k=1, Spark stream",
    ".hoodie/hoodie.properties, k=1, Hudi",
    "metadata/v2.metadata.json, data/k=1, Iceberg",
    "metadata/00001-9c12d441-03fe-4693-9a96-a0705ddf69c1.metadata.json, data, Iceberg",
    "k=1/delete_delta_0000002_0000002_0000/bucket_00000, k=1/base_0000001, Hive",
    "delta_2_2/bucket_00000, delta_2_2, Hive"
  })
  void itIsNeitherReadNorWritten(String log, String data, String format) throws IOException {
    file("lake/t/" + log, "{}");
    Path one = file("lake/t/" + data + "/part-0.csv", "id,v\n1,10\n");
    Path other = file("lake/t/" + data + "/part-1.csv", "id,v\n1,11\n");
    for (Path input :
        new Path[] {path("lake"), path("lake/t"), one.getParent(), one.resolveSibling("*.csv")}) {
      Joist.run("cat", input).fails(1, format);
    }
    Joist.run("cat", one, other).fails(1, format);
    assertThat(Joist.run("cat", one).ok().lines()).containsExactly("id,v", "1,10");

    Path rows = file("new.csv", "id,v,k\n2,20,1\n");
    Joist.run(
            "convert", rows, "--partition-by", "k", "-o", path("lake/t"), "--overwrite-partitions")
        .fails(2, format);
    Joist.run("convert", rows, "-o", one.getParent(), "--overwrite").fails(2, format);
    Joist.run("convert", rows, "-o", one, "--overwrite").fails(2, format);
    assertThat(one).hasContent("id,v\n1,10\n");
  }

  @Test
  void foldersWithSimilarNamesAreRead() throws IOException {
    file("t/base_2024/a.csv", "id,v\n1,10\n");
    file("t/data/a.csv", "id,v\n2,20\n");
    file("t/delta_2024_01/a.csv", "id,v\n3,30\n");
    file("t/metadata/a.csv", "id,v\n4,40\n");
    assertThat(Joist.run("cat", path("t"), "--select", "id").ok().lines())
        .containsExactly("id", "1", "2", "3", "4");
  }

  @Test
  void halfAnUploadIsSkipped() throws IOException {
    file("t/a.csv", "id,v\n1,10\n");
    file("t/b.csv._COPYING_", "id,v\n2,2");
    assertThat(Joist.run("cat", path("t")).ok().lines()).containsExactly("id,v", "1,10");
    assertThat(Joist.run("cat", path("t/*")).ok().lines()).containsExactly("id,v", "1,10");
  }
}
