package dev.joist.cli.options;

import static java.util.stream.Collectors.joining;

import dev.joist.Quantities;
import dev.joist.table.Report;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A report as one web page, which has no script and loads nothing. */
final class ReportPage {
  /** How every such page begins. */
  static final String START = "<!DOCTYPE html><!-- A report of Joist's -->";

  private static final String STYLE =
      """
      :root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1c2430; --faint: #5b6676;
        --line: #cfd5de; --bar: #3b6fc4; --good: #1a7f45; --bad: #bf2a2a }
      @media (prefers-color-scheme: dark) { :root { --page: #14181e; --card: #1e242d; --ink: #e5e9ef;
        --faint: #9aa5b4; --line: #414b59; --bar: #6f9de8; --good: #56c288; --bad: #f08080 } }
      body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page);
        max-width: 60rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
      h1 { font-size: 1.5rem } h2 { font-size: 1.1rem; margin: 2rem 0 .6rem } h3 { font-size: 1rem; margin: 0 }
      h1 span { font-size: .9rem; vertical-align: middle; border: 1px solid; border-radius: 1rem;
        padding: .15rem .7rem; margin-left: .5rem }
      .done { color: var(--good) } .failed { color: var(--bad) }
      section, .graph, .error, .totals { background: var(--card); border: 1px solid var(--line);
        border-radius: 8px; padding: 1rem; margin: 0 0 .8rem }
      section:target { outline: 2px solid var(--bar) } section p, section ul { margin: .3rem 0 }
      .error { border-left: 4px solid var(--bad) }
      dl { display: flex; flex-wrap: wrap; gap: .5rem 2.2rem; margin: .6rem 0 }
      dt, figcaption, .faint { color: var(--faint); font-size: .85rem }
      dd { margin: 0; font-weight: 600; font-variant-numeric: tabular-nums } .totals dd { font-size: 1.3rem }
      .graph { overflow-x: auto; padding-left: 0 } .graph > svg { display: block; margin: auto }
      rect { fill: var(--card); stroke: var(--line); stroke-width: 1.5 }
      .published rect { stroke: var(--good) } .unfinished rect { stroke: var(--bad); stroke-dasharray: 5 3 }
      text { fill: var(--ink); font-size: 13px } .name { font-weight: 600 } .small { fill: var(--faint); font-size: 12px }
      .edge { fill: none; stroke: var(--faint); stroke-width: 1.5; marker-end: url(#arrow) } marker { fill: var(--faint) }
      figure { margin: .8rem 0 0 }
      .parts { display: flex; align-items: flex-end; gap: 2px; height: 3.5rem; border-bottom: 1px solid var(--line) }
      .parts div { flex: 0 1 2.5rem; min-height: 1px; background: var(--bar); border-radius: 2px 2px 0 0 }
      """;

  private final Html page = new Html();

  private ReportPage() {}

  /** The page of a run that is done, or has failed with an error, perhaps in a named step. */
  static String of(Report report, @Nullable String error, @Nullable String step, double seconds) {
    ReportPage all = new ReportPage();
    String status = error == null ? "done" : "failed";
    all.page
        .add(START)
        .add("<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>")
        .add(
            "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">")
        .add("<title>Joist: %s</title>", status)
        .add("<style>" + STYLE + "</style>")
        .add("<h1>Joist report <span class=%s>%s</span></h1>", status, status);
    if (error != null) {
      all.page.add("<p class=error>%s%s</p>", step == null ? "" : "step " + step + ": ", error);
    }
    all.totals(report, seconds);
    all.list("Notes", report.notes());
    if (!report.jobs().isEmpty()) {
      all.page.add("<h2>Jobs</h2>");
      JobDiagram.addTo(all.page, report.jobs());
    }
    for (int i = 0; i < report.jobs().size(); i++) {
      all.job(i + 1, report.jobs().get(i));
    }
    return all.page.add("</html>").toString();
  }

  private void totals(Report report, double seconds) {
    page.add("<dl class=totals>");
    figure("rows read", number(report.rowsIn()));
    figure("rows published", number(report.rowsOut()));
    figure("rows rejected", number(report.rejected()));
    Report.Merged merged = report.merged();
    if (merged != null) {
      figure("inserted", number(merged.inserted()));
      figure("updated", number(merged.updated()));
      figure("deleted", number(merged.deleted()));
      figure("stale", number(merged.stale()));
    }
    figure("time", time(seconds));
    page.add("</dl>");
  }

  private void figure(String label, String value) {
    page.add("<div><dt>%s</dt><dd>%s</dd></div>", label, value);
  }

  private void list(String title, List<String> items) {
    if (!items.isEmpty()) {
      page.add("<h2>%s</h2><section>", title);
      items(items);
      page.add("</section>");
    }
  }

  private void items(List<String> items) {
    page.add("<ul>");
    items.forEach(item -> page.add("<li>%s</li>", item));
    page.add("</ul>");
  }

  private void job(int number, Report.Job job) {
    page.add("<section id=job-%s><h3>%s: %s</h3>", number, heading(number, job), job.title());
    page.add(
        "<p class=faint>%s%s %s</p>",
        job.after().isEmpty()
            ? ""
            : (job.after().size() == 1 ? "After job " : "After jobs ")
                + job.after().stream().map(String::valueOf).collect(joining(" and "))
                + ". ",
        job.published() ? "Published" : job.hasEnded() ? "Wrote" : "Did not finish",
        job.output());
    if (job.hasEnded()) {
      page.add("<dl>");
      figure("rows in", number(job.rowsIn()));
      figure("rows out", number(job.rowsOut()));
      figure("written", Quantities.bytes((double) job.bytesOut()));
      figure("time", time(job.seconds()));
      page.add("</dl>");
    }
    items(job.plan());
    if (job.parts() > 1) {
      parts(job);
    }
    page.add("</section>");
  }

  private void parts(Report.Job job) {
    long largest = Math.max(1, Collections.max(job.partBytes()));
    page.add("<figure><div class=parts>");
    for (long bytes : job.partBytes()) {
      page.add(
          "<div style='height:%s%%' title='%s'></div>",
          100 * bytes / largest, Quantities.bytes((double) bytes));
    }
    page.add(
        "</div><figcaption>%s. The mean is %s and the largest %s.%s</figcaption></figure>",
        Quantities.count(job.parts(), "part"),
        Quantities.bytes((double) job.bytesOut() / job.parts()),
        Quantities.bytes((double) largest),
        job.partBytes().size() < job.parts() ? " Each bar is the largest of some neighbours." : "");
  }

  static String heading(int number, Report.Job job) {
    return "Job " + number + (job.step() == null ? "" : " · " + job.step());
  }

  /** The class by which a job is drawn. */
  static String state(Report.Job job) {
    return job.published() ? "published" : job.hasEnded() ? "ended" : "unfinished";
  }

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  static String time(double seconds) {
    return String.format(Locale.ROOT, seconds < 1 ? "%.2f s" : "%,.1f s", seconds);
  }
}
