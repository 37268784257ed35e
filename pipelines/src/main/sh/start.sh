# Starts the JVM. A launcher sets $classpath, and $cache to a folder for the class-data archive.

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
read -r -a user_options <<<"${JOIST_JAVA_OPTS:-}"

options=(-XX:+UseParallelGC -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr)
for package in java.util java.lang java.lang.invoke java.nio sun.nio.ch; do
  options+=(--add-opens "java.base/$package=ALL-UNNAMED")
done
if [[ -n ${TMPDIR:-} ]]; then options+=("-Djava.io.tmpdir=$TMPDIR"); fi
if [[ -t 2 ]]; then options+=(-Djoist.terminal=true); fi

# Java reads file names and arguments in the locale's character set.
if [[ ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} =~ ^(C|POSIX)$ ]]; then export LC_ALL=C.UTF-8; fi

exec "$java" "${options[@]}" ${user_options[@]+"${user_options[@]}"} -cp "$classpath" dev.joist.cli.Main "$@"
