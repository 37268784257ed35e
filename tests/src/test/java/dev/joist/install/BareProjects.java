package dev.joist.install;

import static java.util.stream.Collectors.joining;

import dev.joist.testing.Joist;
import java.io.File;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Outside projects that each depend on one of Joist's artifacts, and inherit nothing from its
 * build.
 */
final class BareProjects {
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>outside</groupId><artifactId>%s</artifactId><version>1</version><packaging>pom</packaging>
        %s
      </project>
      """;
  private static final String DEPENDENCY =
      """
      <dependencies><dependency>
        <groupId>dev.joist</groupId><artifactId>joist-%s</artifactId><version>%s</version>
      </dependency></dependencies>
      """;

  private BareProjects() {}

  /**
   * The classpath of each artifact's project. One run of Maven resolves them all, each by itself.
   */
  static Map<String, List<Path>> resolve(
      LocalRepository repository, List<String> artifacts, Path folder) throws Exception {
    for (String artifact : artifacts) {
      Files.writeString(
          Files.createDirectories(folder.resolve(artifact)).resolve("pom.xml"),
          POM.formatted(artifact, DEPENDENCY.formatted(artifact, repository.version())));
    }
    String modules = artifacts.stream().map("<module>%s</module>"::formatted).collect(joining());
    Files.writeString(
        folder.resolve("pom.xml"), POM.formatted("all", "<modules>" + modules + "</modules>"));
    repository.maven(
        folder,
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
        "-Dmdep.outputFile=classpath");
    Map<String, List<Path>> classpaths = new HashMap<>();
    for (String artifact : artifacts) {
      String jars = Files.readString(folder.resolve(artifact).resolve("classpath"));
      classpaths.put(artifact, Stream.of(jars.split(File.pathSeparator)).map(Path::of).toList());
    }
    return classpaths;
  }

  /** Runs a main class that has no nested ones, with nothing but these jars beside it. */
  static Joist.Result run(Class<?> main, List<Path> jars, Path folder, String argument)
      throws Exception {
    String name = main.getName().replace('.', '/') + ".class";
    Files.createDirectories(folder.resolve(name).getParent());
    try (InputStream in = main.getResourceAsStream("/" + name)) {
      Files.copy(in, folder.resolve(name));
    }
    return Joist.finish(
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx512m",
            "-XX:TieredStopAtLevel=1",
            "-cp",
            Stream.concat(Stream.of(folder), jars.stream())
                .map(Path::toString)
                .collect(joining(File.pathSeparator)),
            main.getName(),
            argument));
  }

  /**
   * Links Joist's classes among a jar's entries, which fails if the classpath lacks a type that
   * they need for it.
   */
  static void link(List<String> entries, List<Path> classpath) throws Exception {
    List<URL> jars = new ArrayList<>();
    for (Path jar : classpath) {
      jars.add(jar.toUri().toURL());
    }
    List<String> classes =
        entries.stream().filter(name -> name.matches("dev/joist/.*\\.class")).toList();

    try (URLClassLoader loader =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      for (String name : classes) {
        Class.forName(name.replace(".class", "").replace('/', '.'), false, loader)
            .getDeclaredMethods();
      }
    }
  }
}
