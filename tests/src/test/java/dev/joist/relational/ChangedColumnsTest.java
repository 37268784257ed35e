package dev.joist.relational;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that are not whole rows of the base's columns, and versions whose columns differ. */
class ChangedColumnsTest {
  private static final List<String> DELETES = List.of("--delete-if", "op = 'D'");

  @TempDir Path folder;

  /** A file whose lines are separated by slashes, with single quotes for double ones. */
  private Path file(String name, String lines) throws IOException {
    return Joins.file(folder.resolve(name), lines.replace('\'', '"').split(" / "));
  }

  private static Joist.Result merge(Object... arguments) {
    return Joist.run("merge", arguments, "--key", "id", "--format", "csv");
  }

  private static Joist.Result diff(Object... arguments) {
    return Joist.run("diff", arguments, "--key", "id");
  }

  private static void assertRows(Joist.Result result, String lines) {
    assertThat(result.ok().lines()).containsExactly(lines.split(" / "));
  }

  @Test
  void aNewColumnIsAddedOrDroppedOnlyOnRequest() throws IOException {
    Path base = file("base.csv", "id,v / 1,a / 2,b");
    Path log = file("log.csv", "tier,id,v / gold,2,B");
    merge(base, log).fails(1, "log.csv has the column 'tier'", "--new-columns add");
    assertRows(merge(base, log, "--new-columns", "add"), "id,v,tier / 1,a, / 2,B,gold");
    assertRows(merge(base, log, "--new-columns", "drop"), "id,v / 1,a / 2,B");
  }

  @Test
  void aNewColumnHoldsTheValuesOfEveryLog() throws IOException {
    assertRows(
        merge(
            file("base.csv", "id / 1"),
            file("one.csv", "id,tier / 2,NA"),
            file("two.csv", "id,Tier,age / 3,NA,7"),
            List.of("--new-columns", "add", "--for", "2", "--null", "NA")),
        "id,tier,age / 1,, / 2,, / 3,NA,7");
  }

  @Test
  void columnsThatDescribeAChangeAreNeverNew() throws IOException {
    Path base = file("base.csv", "id,change / 1,a / 2,b");
    Path log = file("log.jsonl", "{'id':1,'change':'A','meta':{'seq':1},'op':'U'}");
    assertRows(
        merge(base, log, "--order", "meta.seq", DELETES, "--new-columns", "add"),
        "id,change / 1,A / 2,b");
    Path changes = folder.resolve("diff.csv");
    diff(base, file("next.csv", "id,change / 1,a / 2,B"), "-o", changes).ok();
    assertRows(merge(base, changes), "id,change / 1,a / 2,B");
  }

  @Test
  void aPartialChangeErasesOnlyOnRequest() throws IOException {
    Path base = file("base.csv", "id,name,email / 1,Ann,a@x / 2,Bo,b@x");
    Path log = file("log.jsonl", "{'id':1,'name':'Anna'} / {'id':2,'name':'B','email':null}");
    Path out = folder.resolve("out");
    merge(base, log, "-o", out).fails(1, "key '1'", "log.jsonl", "'email'", "--absent keep");
    assertThat(out).doesNotExist();
    assertRows(merge(base, log, "--absent", "keep"), "id,name,email / 1,Anna,a@x / 2,B,");
    assertRows(merge(base, log, "--absent", "null"), "id,name,email / 1,Anna, / 2,B,");
    assertRows(merge(base, log, "--select", "id,name"), "id,name / 1,Anna / 2,B");
  }

  @Test
  void aFieldStaysAbsentThroughTheOptionsOfItsInput() throws IOException {
    Path base = file("base.csv", "id,n,email,day / 1,1,a@x,mon / 2,2,b@x,mon");
    Files.createDirectories(folder.resolve("log/day=tue"));
    file("log/day=tue/0.jsonl", "{'id':1,'n':5} / {'id':2,'email':'B@X'}");
    assertRows(
        merge(
            base,
            folder.resolve("log"),
            List.of("--absent", "keep", "--for", "2", "--add", "email = lower(email)")),
        "id,n,email,day / 1,5,a@x,tue / 2,2,b@x,tue");
  }

  @Test
  void anAbsentColumnThatErasesNothingNeedsNoOption() throws IOException {
    assertRows(
        merge(
            file("base.csv", "id,v,w / 1,a, / 2,b,x / 3,c,x"),
            file(
                "log.jsonl",
                "{'id':1,'v':'A'} / {'id':2,'v':'B'} / {'id':2,'v':'BB','w':'y'}"
                    + " / {'id':3,'op':'D'} / {'id':3,'v':'C'} / {'id':4}"),
            DELETES),
        "id,v,w / 1,A, / 2,BB,y / 3,C, / 4,,");
  }

  @Test
  void keptChangesApplyInOrderWithoutTheStaleOnes() throws IOException {
    assertRows(
        merge(
            file("base.csv", "id,a,b,seq / 1,a,b,5 / 2,a,b,5 / 3,a,b,5"),
            file(
                "log.jsonl",
                "{'id':1,'seq':7,'a':'7'} / {'id':1,'seq':6,'a':'6','b':'6'}"
                    + " / {'id':2,'seq':4,'b':'4'} / {'id':2,'seq':6,'a':'6'}"
                    + " / {'id':3,'seq':7,'b':'7'} / {'id':3,'seq':6,'op':'D'}"),
            DELETES,
            List.of("--order", "seq", "--absent", "keep")),
        "id,a,b,seq / 1,7,6,7 / 2,6,b,6 / 3,,7,7");
  }

  @Test
  void anEmptyFieldSetsNullAndALackingColumnDoesNot() throws IOException {
    Path base = file("base.csv", "id,a,b / 1,a,b");
    Path log = file("log.csv", "id,a / 1,");
    assertRows(merge(base, log, "--absent", "keep"), "id,a,b / 1,,b");
    merge(base, log).fails(1, "lacks the column 'b'");
  }

  @Test
  void aDeletionNeedsOnlyItsKey() throws IOException {
    assertRows(
        merge(
            file("base.csv", "id,v / 1,a / 2,b / 3,c"),
            file("upserts.csv", "id,v / 3,C"),
            file("deletions.csv", "id,op / 1,D / 9,D"),
            DELETES),
        "id,v / 2,b / 3,C");
  }

  @Test
  void aTypeOfTheBaseTakesNoValueThatItWouldAlter() throws IOException {
    Path base = folder.resolve("base.parquet");
    Joist.run("convert", file("base.csv", "id,zip / 1,94105"), "-o", base).ok();
    merge(base, file("log.csv", "id,zip / 2,02134")).fails(1, "log.csv", "02134");
  }

  @Test
  void missingPartsOfAKeyAreEqual() throws IOException {
    assertRows(
        merge(
            file("base.csv", "part,id,v / ,1,a / x,1,b / ,,c"),
            file("log.jsonl", "{'id':1,'v':'A'} / {'id':null,'part':null,'v':'C'}"),
            List.of("--key", "part")),
        "part,id,v / x,1,b / ,1,A / ,,C");
  }

  @Test
  void aWordForNullHoldsOnlyInItsOwnInput() throws IOException {
    Object[] call = {
      "merge", file("base.csv", "id,v / 1,NA / 2,b"), file("log.csv", "id,v / 2,NA")
    };
    List<String> json = List.of("--key", "id", "--format", "jsonl");
    assertRows(
        Joist.run(call, json, "--for", 1, "--null", "NA"),
        "{\"id\":1,\"v\":null} / {\"id\":2,\"v\":\"NA\"}");
    assertRows(
        Joist.run(call, json, "--for", 2, "--null", "NA"),
        "{\"id\":1,\"v\":\"NA\"} / {\"id\":2,\"v\":null}");
  }

  @Test
  void aLostColumnIsAChangeUnlessItIsIgnored() throws IOException {
    Path older = file("old.csv", "id,v / 1,a / 2,");
    Path newer = file("new.csv", "id / 1 / 2");
    Joist.Result result = diff(older, newer, "--exit-code");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.lines()).containsExactly("change,id,v,changed_columns", "changed,1,,v");
    assertRows(diff(older, newer, "--exit-code", "--ignore", "v"), "change,id,changed_columns");
  }

  @Test
  void anIgnoredColumnIsShownButNotCompared() throws IOException {
    Path older = file("old.jsonl", "{'id':1,'v':1,'at':true} / {'id':2,'v':1,'at':true}");
    Path newer = file("new.jsonl", "{'id':1,'v':1,'at':[5]} / {'id':2,'v':2,'at':[6]}");
    assertRows(
        diff(older, newer, "--ignore", "at", "--format", "csv"),
        "change,id,v,at,changed_columns / changed,2,2,[6],v");
    diff(older, older, "--ignore", "nosuch").fails(2, "nosuch");
    diff(older, older, "--ignore", "id").fails(2, "'id', which is in the key");
  }

  @Test
  void oldValuesFollowTheComparedColumnsAndAreNotMerged() throws IOException {
    Path older = file("old.csv", "v,at,id,w / a,1,1,x / b,1,2,y");
    Path newer = file("new.csv", "v,at,id,w / A,2,1,x / c,2,3,z");
    Path changes = folder.resolve("diff.csv");
    diff(older, newer, "--with-old", "--ignore", "at", "-o", changes).ok();
    assertThat(Files.readAllLines(changes))
        .containsExactly(
            "change,v,old_v,at,id,w,old_w,changed_columns",
            "changed,A,a,2,1,x,x,v",
            "removed,b,b,1,2,y,y,",
            "added,c,,2,3,z,,");
    assertRows(
        merge(older, changes, "--delete-if", "change = 'removed'", "--new-columns", "add"),
        "v,at,id,w / A,2,1,x / c,2,3,z");
  }

  @Test
  void valuesAreComparedByValue() throws IOException {
    assertRows(
        diff(
            file("old.jsonl", "{'id':1,'x':0.0,'m':{'a':1,'b':2}}"),
            file("new.jsonl", "{'id':1,'x':-0.0,'m':{'b':2,'a':1}}"),
            List.of("--types", "x:double,m:map<string,int>", "--format", "csv")),
        "change,id,x,m,changed_columns");
  }

  @Test
  void theSummaryCountsWhatTheChangesDid() throws IOException {
    Path base = file("base.csv", "id,seq / 1,5 / 2,5 / 3,5 / 4,5");
    Path log = file("log.csv", "id,seq,op / 1,6,U / 1,7,U / 2,6,D / 3,3,D / 3,4,U / 8,1,U / 9,1,D");
    assertThat(merge(base, log, DELETES, "--order", "seq", "-o", folder.resolve("out")).ok().err())
        .contains("merged: 1 inserted, 1 updated, 1 deleted, 2 stale");
  }

  @Test
  void aFieldThatWasAlwaysNullTakesTheTypeOfItsChanges() throws IOException {
    Path base = file("base.jsonl", "{'id':1,'v':null} / {'id':2,'v':null}");
    Path log = file("log.jsonl", "{'id':1,'v':5}");
    assertThat(Joist.run("merge", base, log, "--key", "id").ok().out())
        .startsWith("{\"id\":1,\"v\":5}");
    assertRows(
        diff(base, log, "--format", "csv"),
        "change,id,v,changed_columns / changed,1,5,v / removed,2,,");
    assertRows(merge(base, file("log.csv", "id,v / 2,007")), "id,v / 1, / 2,007");
  }

  @Test
  void aMergeOfJsonMakesNoStringOfANumber() throws IOException {
    Path base = file("base.jsonl", "{'id':1,'v':'x','tags':[]}");
    Path mixed = file("mixed.jsonl", "{'id':1,'v':5,'tags':[]} / {'id':2,'v':'007','tags':[]}");
    merge(base, mixed).fails(2, "--types 'v:json'");
    merge(base, file("tags.jsonl", "{'id':1,'v':'x','tags':[1]}")).fails(2, "'tags:json'");
    assertThat(Joist.run("merge", base, mixed, "--key", "id", "--types", "v:json").ok().out())
        .contains("\"v\":5,", "\"v\":\"007\"");

    Path typed = folder.resolve("base.parquet");
    Joist.run("convert", base, "-o", typed).ok();
    assertRows(merge(typed, mixed), "id,v,tags / 1,5,[] / 2,007,[]");
  }

  @Test
  void partialChangesMustComeAsTheyWereWritten() throws IOException {
    file("log.jsonl", "{'id':1,'a':'A'} / {'id':2,'b':'B'}");
    file("base.csv", "id,a,b / 1,x,y / 2,x,y");
    Path job =
        Files.writeString(
            folder.resolve("job.yaml"),
"""
steps:
  - {name: sorted, template: sort, parameters: {input: "${here}/log.jsonl", key: id}}
  - name: merged
    template: merge
    parameters: {input: ["${here}/base.csv", {step: sorted}], key: id, absent: keep}
""");
    Joist.Result result = Joist.run("template", "run", job);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("`absent: keep` cannot tell", "log.jsonl");
  }

  private Joist.Result mergeAfter(String steps, String parameters) throws IOException {
    String job =
        "steps:\n%s\n- {template: merge, parameters: {input: ['@base.csv', {step: s}], key: id, %s}}"
            .formatted(steps, parameters);
    Path file = Files.writeString(folder.resolve("job.yaml"), job.replace("@", "${here}/"));
    return Joist.run("template", "run", file, "-q");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "- {name: s, template: sort, parameters: {input: '@log.jsonl', key: id}}",
        "- {name: s, template: sort, parameters: {input: ['@a.csv', '@b.csv'], union: true, key: id}}",
        "- {name: s, template: convert, parameters: {input: '@log.jsonl', filter: id > 0}}\n"
            + "- {template: convert, parameters: {input: {step: s}, output: '@copy.csv', overwrite: true}}",
        "- {name: s, template: convert, parameters: {input: '@log.jsonl', filter: id > 0}}\n"
            + "- {template: sort, parameters: {input: {step: s}, key: id, output: '@x.csv', overwrite: true}}\n"
            + "- {template: convert, parameters: {input: '@x.csv', output: '@y.csv', overwrite: true}}"
      })
  void whatAChangeLackedBeforeAnEarlierStepErasesNothingUnseen(String steps) throws IOException {
    file("log.jsonl", "{'id':1,'a':'A'} / {'id':2,'b':'B'}");
    file("a.csv", "id,a / 1,A");
    file("b.csv", "id,b / 2,B");
    file("base.csv", "id,a,b / 1,x,y / 2,,y");
    mergeAfter(steps, "").fails(1, "key '1'", "would erase the value of 'b'", "absent");
    assertRows(mergeAfter(steps, "absent: 'null'"), "id,a,b / 1,A, / 2,,B");
    file("base.csv", "id,a,b / 1,x, / 2,,y");
    assertRows(mergeAfter(steps, ""), "id,a,b / 1,A, / 2,,B");
  }

  @Test
  void aDiffOfJsonGivesWholeRows() throws IOException {
    file("old.jsonl", "{'id':1,'a':'x','b':'y'} / {'id':2,'a':'x','b':'y'}");
    file("new.jsonl", "{'id':1,'a':'A'} / {'id':2,'a':'x','b':'y'}");
    file("base.csv", "id,a,b / 1,x,y / 2,x,y");
    assertRows(
        mergeAfter(
            "- {name: s, template: diff, parameters: {input: ['@old.jsonl', '@new.jsonl'], key: id}}",
            ""),
        "id,a,b / 1,A, / 2,x,y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,a,z", "1,a, / 2,b,z"})
  void aColumnThatIsOnlyNamedLikeAnOldValueIsNotDropped(String rows) throws IOException {
    Path older = file("older.csv", "id,v / 1,a");
    Path newer = file("newer.csv", "id,v,old_v / " + rows);
    Path plain = folder.resolve("plain.csv");
    Path withOld = folder.resolve("with-old.csv");
    diff(older, newer, "-o", plain).ok();
    diff(older, newer, "--with-old", "-o", withOld).ok();

    merge(older, plain, "--new-columns", "add").fails(1, "'old_v'", "--with-old");
    assertRows(merge(older, withOld, "--new-columns", "add"), "id,v,old_v / " + rows);
  }

  @Test
  void numbersWithAndWithoutAPointNeedAType() throws IOException {
    Path pointed = file("pointed.csv", "id,v / 7.0,a / 8.5,b");
    Path bare = file("bare.csv", "id,v / 7,c");
    Path buckets = folder.resolve("buckets");
    Joist.run("bucket", pointed, "--key", "id", "--buckets", 2, "-o", buckets).ok();
    for (Path base : List.of(pointed, buckets)) {
      merge(base, bare).fails(1, "'7.0'", "'7'", "--key id:number");
      diff(base, bare, "-o", folder.resolve("diff.csv")).fails(1, "--key id:number");
      assertRows(Joist.run("merge", base, bare, "--key", "id:number"), "id,v / 7,c / 8.5,b");
    }
  }
}
