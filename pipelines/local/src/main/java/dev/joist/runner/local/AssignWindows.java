package dev.joist.runner.local;

import java.util.Collection;
import java.util.function.Consumer;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.util.UserCodeException;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.WindowedValue;
import org.apache.beam.sdk.values.WindowedValues;
import org.joda.time.Instant;

/** A {@code Window.into}. */
record AssignWindows<T, W extends BoundedWindow>(WindowFn<?, W> windowFn, PCollection<T> output)
    implements Bundle.Reader<T> {
  @Override
  public Consumer<WindowedValue<T>> start(Bundle bundle) {
    Consumer<WindowedValue<T>> out = bundle.output(output);
    @SuppressWarnings("unchecked") // Window.into has checked that it takes these elements.
    WindowFn<T, W> fn = (WindowFn<T, W>) windowFn;
    return element -> {
      for (WindowedValue<T> single : element.explodeWindows()) {
        Collection<W> windows = assign(fn, single);
        if (!windows.isEmpty()) {
          out.accept(WindowedValues.builder(single).setWindows(windows).build());
        }
      }
    };
  }

  private Collection<W> assign(WindowFn<T, W> fn, WindowedValue<T> single) {
    try {
      return fn.assignWindows(
          fn.new AssignContext() {
            @Override
            public T element() {
              return single.getValue();
            }

            @Override
            public Instant timestamp() {
              return single.getTimestamp();
            }

            @Override
            public BoundedWindow window() {
              return single.getWindows().iterator().next();
            }
          });
    } catch (Exception e) {
      throw UserCodeException.wrap(e);
    }
  }
}
