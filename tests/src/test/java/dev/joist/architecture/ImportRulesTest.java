package dev.joist.architecture;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.joist.testing.Joist;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportRulesTest {
  private static final String[] RUNNERS = {"org.apache.beam.runners..", "org.apache.flink.."};
  private static final String[] PUBLIC =
      Stream.of(
              "",
              ".transforms",
              ".key",
              ".engine",
              ".partition",
              ".block",
              ".table",
              ".options",
              ".dataset",
              ".files",
              ".lookup",
              ".writable",
              ".codec",
              ".hbase")
          .map("dev.joist"::concat)
          .toArray(String[]::new);
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.joist");

  /** The classes whose source is under a folder of the checkout. */
  private static DescribedPredicate<JavaClass> in(String module) {
    return DescribedPredicate.describe(
        "are in " + module,
        type ->
            Files.exists(
                Joist.root()
                    .resolve(module + "/src/main/java")
                    .resolve(
                        type.getName().replaceFirst("\\$.*", "").replace('.', '/') + ".java")));
  }

  @Test
  void importsPointDownTheModules() {
    noClasses()
        .that(in("transforms"))
        .should()
        .dependOnClassesThat(in("io").or(in("pipelines")))
        .check(PRODUCT);
    noClasses().that(in("io")).should().dependOnClassesThat(in("pipelines")).check(PRODUCT);
  }

  @Test
  void transformsNeedsNoHadoop() {
    noClasses()
        .that(in("transforms"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop..")
        .check(PRODUCT);
  }

  @Test
  void theAlgorithmsArePlainJava() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.joist.core.bytes",
            "dev.joist.core.key",
            "dev.joist.core.partition",
            "dev.joist.core.row")
        // These are the shells that hand keys and blocks to Beam.
        .and()
        .haveNameNotMatching(".*\\.(Router|KeyField|KeyType|Keys|RowKeys)\\b.*")
        .or()
        .haveNameMatching(
            "dev\\.joist\\.core\\.sort\\.(RadixSort|VaryingBytes|MergeCursor|Sorter|RecordOrder)\\b.*")
        .or()
        .haveNameMatching(
            "dev\\.joist\\.core\\.join\\.(HashJoin|MergeJoin|KeyJoin|JoinTable|RowIndex|JoinPlan)\\b.*")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.beam..")
        .check(PRODUCT);
  }

  @Test
  void onlyTheRunnerPackageTouchesARunner() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.joist.runner..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(RUNNERS)
        .check(PRODUCT);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("dev.joist.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void guessingHasOneDoor() {
    String infer = "dev.joist.source.infer";
    classes()
        .that()
        .resideInAPackage(infer)
        .and()
        .areTopLevelClasses()
        .and()
        .arePublic()
        .should()
        .haveNameMatching(
            ".*\\.(Guesses|Attempts|InputKeys|ComparedColumn|Condition|ColumnProfile)")
        .check(PRODUCT);
    // An operator says what a key is for, and is given it with its type.
    noClasses()
        .that()
        .resideInAnyPackage(
            "..operator.join", "..operator.group", "..operator.sort", "..operator.change")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(infer + "\\.(Guesses|Attempts).*")
        .check(PRODUCT);
  }

  @Test
  void commandsUseOnlyWhatUsersCan() {
    noClasses()
        .that(in("pipelines"))
        .should()
        .dependOnClassesThat(in("io").or(in("transforms")).and(resideOutsideOfPackages(PUBLIC)))
        .check(PRODUCT);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "orc", "json"})
  void aFormatIsNamedOnlyInItsOwnPackage(String format) {
    String own = "dev.joist.format." + format + "..";
    noClasses()
        .that()
        .resideOutsideOfPackage(own)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(own, "org.apache." + format + "..")
        .check(PRODUCT);
    assertThat(PRODUCT.containPackage("dev.joist.format." + format)).isTrue();
  }
}
