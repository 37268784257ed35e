package dev.joist.cli.options;

import dev.joist.Quantities;
import dev.joist.table.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The jobs of a report as an SVG graph. Each job stands one row below the lowest that it reads. */
final class JobDiagram {
  private static final int WIDTH = 264;
  private static final int HEIGHT = 92;
  private static final int GAP = 40;
  private static final int PADDING = 14;
  private static final int LINE_CHARACTERS = 32;

  private record Box(int x, int y, int row) {}

  private JobDiagram() {}

  static void addTo(Html page, List<Report.Job> jobs) {
    List<Box> boxes = layOut(jobs);
    page.add(
        "<div class=graph><svg role=img aria-label='The graph of jobs' width=%s height=%s>",
        boxes.stream().mapToInt(Box::x).max().orElse(0) + WIDTH + GAP,
        boxes.stream().mapToInt(Box::y).max().orElse(0) + HEIGHT + 2);
    page.add(
        "<marker id=arrow viewBox='0 0 8 8' refX=8 refY=4 markerWidth=6 markerHeight=6 orient=auto><path d='M0 0L8 4L0 8z'/></marker>");
    for (int i = 0; i < jobs.size(); i++) {
      for (int earlier : jobs.get(i).after()) {
        edge(page, boxes.get(earlier - 1), boxes.get(i));
      }
    }
    for (int i = 0; i < jobs.size(); i++) {
      box(page, i + 1, jobs.get(i), boxes.get(i));
    }
    page.add("</svg></div>");
  }

  private static List<Box> layOut(List<Report.Job> jobs) {
    int[] rows = new int[jobs.size()];
    int[] sizes = new int[jobs.size()];
    for (int i = 0; i < rows.length; i++) {
      rows[i] =
          jobs.get(i).after().stream().mapToInt(earlier -> rows[earlier - 1] + 1).max().orElse(0);
      sizes[rows[i]]++;
    }
    int widest = IntStream.of(sizes).max().orElse(0);
    int[] placed = new int[jobs.size()];
    List<Box> boxes = new ArrayList<>();
    for (int row : rows) {
      int halves = widest - sizes[row] + 2 * placed[row]++;
      boxes.add(new Box(GAP + halves * (WIDTH + GAP) / 2, 1 + row * (HEIGHT + GAP), row));
    }
    return boxes;
  }

  /** An edge that passes a row goes round it, by the left margin. */
  private static void edge(Html page, Box from, Box to) {
    if (to.row - from.row > 1) {
      int start = from.y + HEIGHT / 2;
      int end = to.y + HEIGHT / 2;
      page.add(
          "<path class=edge d='M%s %sH%sV%sH%s'/>",
          from.x, start, Math.min(from.x, to.x) - GAP / 2, end, to.x);
      return;
    }
    int start = from.x + WIDTH / 2;
    int end = to.x + WIDTH / 2 + Integer.signum(from.x - to.x) * PADDING;
    int middle = to.y - GAP / 2;
    page.add(
        "<path class=edge d='M%s %sC%s %s %s %s %s %s'/>",
        start, from.y + HEIGHT, start, middle + PADDING, end, middle - PADDING, end, to.y);
  }

  private static void box(Html page, int number, Report.Job job, Box box) {
    String heading = ReportPage.heading(number, job);
    page.add(
            "<a href='#job-%s'><svg x=%s y=%s width=%s height=%s class='%s'>",
            number, box.x, box.y, WIDTH, HEIGHT, ReportPage.state(job))
        .add("<title>%s: %s</title>", heading, job.title())
        .add("<rect x=1 y=1 width=%s height=%s rx=8 />", WIDTH - 2, HEIGHT - 2)
        .add("<text x=%s y=23 class=name>%s</text>", PADDING, shortened(heading))
        .add("<text x=%s y=42>%s</text>", PADDING, shortened(job.title()));
    if (job.hasEnded()) {
      page.add(
              "<text x=%s y=61 class=small>%s → %s</text>",
              PADDING, ReportPage.number(job.rowsIn()), Quantities.count(job.rowsOut(), "row"))
          .add(
              "<text x=%s y=78 class=small>%s in %s · %s</text>",
              PADDING,
              Quantities.bytes((double) job.bytesOut()),
              Quantities.count(job.parts(), "part"),
              ReportPage.time(job.seconds()));
    } else {
      page.add("<text x=%s y=61 class=small>did not finish</text>", PADDING);
    }
    page.add("</svg></a>");
  }

  /** The middle goes, since a path is best known by its end. */
  private static String shortened(String text) {
    if (text.codePointCount(0, text.length()) <= LINE_CHARACTERS) {
      return text;
    }
    int half = LINE_CHARACTERS / 2;
    return text.substring(0, text.offsetByCodePoints(0, half - 1))
        + "…"
        + text.substring(text.offsetByCodePoints(text.length(), -half));
  }
}
