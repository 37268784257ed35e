package dev.joist.plan.execution;

import static dev.joist.Wording.mark;

import dev.joist.UsageException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.RowEncoder;
import dev.joist.format.Container;
import dev.joist.format.Format;
import dev.joist.format.Formats;
import dev.joist.format.Partitioning;
import dev.joist.format.RowFormat;
import dev.joist.options.WriteOptions;
import dev.joist.plan.physical.OutputSteps;
import dev.joist.schema.RowKey;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;

/** Prints rows as text, without a runner. */
final class RowPrinter implements Flushable {
  private static final int BUFFER = 64 << 10;

  private final OutputStream terminal;
  private final RowEncoder.Factory encoders;
  private final Container.ChunkEncoder chunks;
  private final ByteSink out = new ByteSink();

  /** Starts with the header, if the rows have one. */
  RowPrinter(OutputStream terminal, OutputSteps outputSteps, WriteOptions options)
      throws IOException {
    String word = options.format();
    Format own = Formats.of(outputSteps.schema());
    Format format = word == null ? own.printedAs(outputSteps.result()) : Formats.named(word);
    if (!format.has(Format.Trait.TEXT)) {
      throw new UsageException(
          mark("only text can be printed; use joist convert for ") + format.word());
    }
    RowFormat rows =
        Formats.plan(format, options, outputSteps.schema(), outputSteps.projection())
            .rows(RowKey.NONE, Partitioning.NONE);
    Container container = (Container) rows.files();
    this.terminal = terminal;
    this.encoders =
        word == null
            ? own.printers(outputSteps.result(), outputSteps.projection().indexes())
                .orElse(rows.encoders())
            : rows.encoders();
    this.chunks = container.encoder();
    out.write(container.header());
  }

  RowEncoder.Factory encoders() {
    return encoders;
  }

  /** Prints what one of the {@link #encoders} made of a row. */
  void print(Slice payload) throws IOException {
    if (chunks.add(payload, out)) {
      chunks.finish(out);
      if (out.size() >= BUFFER) {
        flush();
      }
    }
  }

  @Override
  public void flush() throws IOException {
    int size = out.size();
    out.clear();
    terminal.write(out.array(), 0, size);
  }
}
