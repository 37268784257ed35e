package dev.joist.benchmark;

/** Finds fields, counted from 1, in a row of tab-separated bytes. */
final class Tsv {
  private Tsv() {}

  static int start(byte[] row, int from, int to, int field) {
    int at = from;
    for (int seen = 1; seen < field; at++) {
      if (at == to) {
        throw new BenchmarkException("a row has no field " + field);
      }
      if (row[at] == '\t') {
        seen++;
      }
    }
    return at;
  }

  static long number(byte[] row, int from, int to, int field) {
    long number = 0;
    for (int at = start(row, from, to, field); at < to && row[at] != '\t'; at++) {
      number = number * 10 + row[at] - '0';
    }
    return number;
  }
}
