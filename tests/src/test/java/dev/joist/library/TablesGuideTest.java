package dev.joist.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.testing.Joist;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/tables.md, as one class. */
class TablesGuideTest {
  @Test
  void theExamplesCompileAndTheirTestPasses(@TempDir Path folder) throws Exception {
    StringBuilder imports = new StringBuilder();
    StringBuilder members = new StringBuilder();
    StringBuilder statements = new StringBuilder();
    String page = Files.readString(Joist.root().resolve("docs/tables.md"));
    for (MatchResult block :
        Pattern.compile("(?s)```java\n(.*?)```").matcher(page).results().toList()) {
      for (String part : block.group(1).split("\n\n(?! )", -1)) {
        (part.startsWith("import ")
                ? imports
                : part.matches("(?s)(record |static |@Test).*") ? members : statements)
            .append(part)
            .append('\n');
      }
    }
    Path source =
        Files.writeString(
            folder.resolve("Guide.java"),
            "%spublic class Guide {%n%svoid examples() throws java.io.IOException {%n%s}}"
                .formatted(imports, members, statements));

    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                errors,
                errors,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                source.toString());
    assertThat(status).as(errors.toString(UTF_8)).isZero();

    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usual)) {
      Thread.currentThread().setContextClassLoader(loader);
      Class<?> guide = loader.loadClass("Guide");
      Method test = guide.getDeclaredMethod("addsUpEachStore");
      test.setAccessible(true);
      test.invoke(guide.getConstructor().newInstance());
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }
}
