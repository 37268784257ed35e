package dev.joist.template;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.cli.BeamMain;
import dev.joist.cli.Commands;
import dev.joist.cli.jobs.GenPipeline;
import dev.joist.cli.jobs.JoinPipeline;
import dev.joist.cli.jobs.SortPipeline;
import dev.joist.cli.options.JobCommand;
import dev.joist.cli.options.Terminal;
import dev.joist.testing.Joist;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BeamMainTest {
  @TempDir Path folder;

  private static Joist.Result run(Class<? extends JobCommand> pipeline, String... options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), false);
    int status = BeamMain.run(pipeline, options, terminal);
    return new Joist.Result(status, out.toByteArray(), err.toString(UTF_8));
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void aMainClassRunsInAJvmOfItsOwn() throws Exception {
    Path input = file("in.data", "k\n2\n1\n2\n");
    ProcessBuilder java =
        Joist.process(
            "512m",
            folder,
            "--input=" + input,
            "--inputFormat=csv",
            "--key=k",
            "--unique",
            "--runner=DirectRunner",
            "--targetParallelism=1");
    java.command()
        .replaceAll(word -> word.replace("dev.joist.cli.Main", "dev.joist.beam.SortMain"));

    assertThat(Joist.finish(java).ok().out()).isEqualTo("k\n1\n2\n");
  }

  @Test
  void listsAreRepeatedOrHaveCommasOrAreJson() throws IOException {
    Path a = file("a.csv", "k,x\n1,a\n");
    Path b = file("b.csv", "k;y\n1;b\n");
    for (String inputs :
        List.of("--input=%s --input=%s", "--input=%s,%s", "--input=[\"%s\",\"%s\"]")) {
      String options = inputs.formatted(a, b) + " --on=k --for={\"2\":{\"delimiter\":\";\"}}";

      assertThat(run(JoinPipeline.class, options.split(" ")).ok().out())
          .isEqualTo("k,x,y\n1,a,b\n");
    }
  }

  @Test
  void aCommaInAGlobSeparatesNothing() throws IOException {
    file("a.csv", "k\n2\n");
    file("b.csv", "k\n1\n");

    assertThat(run(SortPipeline.class, "--input=" + folder + "/{a,b}.csv", "--key=k").ok().out())
        .isEqualTo("k\n1\n2\n");
  }

  @Test
  void beamsOwnOptionsGoToTheRunner() {
    assertThat(
            run(
                    GenPipeline.class,
                    "--kind=tera",
                    "--rows=3",
                    "--runner=FlinkRunner",
                    "--parallelism=1")
                .ok()
                .err())
        .contains("flink");
    run(GenPipeline.class, "--kind=tera", "--rows=3", "--targetParallelism=many").fails(2, "many");
    run(GenPipeline.class, "--kind=tera", "--rows=3", "--sede=1").fails(2, "sede");
  }

  @Test
  void aWrongCallIsOneLine() {
    run(GenPipeline.class, "--kind=tera").fails(2, "gen needs the parameter rows");
    run(GenPipeline.class, "--kind=tera", "--rows=x").fails(2, "--rows: rows takes integer");
    run(GenPipeline.class, "--kind=tera", "--rows=1", "--rows=2").fails(2, "takes one value");
    run(GenPipeline.class, "tera").fails(2, "--name=value");
    assertThat(run(GenPipeline.class, "--help").ok().out()).contains("(integer, required)");
  }

  @Test
  void eachTemplateHasAMainClassThatThrowsRatherThanEndAHostsJvm() throws Exception {
    List<URL> classpath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      classpath.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader host =
        new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (Template template : Commands.templates().all()) {
        Method main = host.loadClass(template.mainClass()).getMethod("main", String[].class);

        assertThatThrownBy(() -> main.invoke(null, (Object) new String[0]))
            .cause()
            .hasMessageContaining(": " + template.name() + " needs the parameter");
      }
    }
  }
}
