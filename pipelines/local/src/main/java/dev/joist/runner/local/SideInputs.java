package dev.joist.runner.local;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.beam.runners.core.InMemoryMultimapSideInputView;
import org.apache.beam.runners.core.SideInputReader;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.transforms.Materializations;
import org.apache.beam.sdk.transforms.ViewFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollectionView;
import org.jspecify.annotations.Nullable;

/** The side inputs of one step, which stay on the heap. */
final class SideInputs implements SideInputReader {
  private final Map<PCollectionView<?>, Map<BoundedWindow, List<Object>>> elements =
      new HashMap<>();
  private final Map<ViewInWindow, Optional<Object>> views = new ConcurrentHashMap<>();

  private record ViewInWindow(PCollectionView<?> view, BoundedWindow window) {}

  /** What is to read a view's collection. */
  Bundle.Reader<Object> collector(PCollectionView<?> view, Coder<Object> coder) {
    Map<BoundedWindow, List<Object>> byWindow = new ConcurrentHashMap<>();
    elements.put(view, byWindow);
    return bundle ->
        element -> {
          Object value = SpillStore.detached(element.getValue(), coder);
          for (BoundedWindow window : element.getWindows()) {
            byWindow
                .computeIfAbsent(window, unused -> Collections.synchronizedList(new ArrayList<>()))
                .add(value);
          }
        };
  }

  @Override
  @SuppressWarnings("unchecked") // It is what this view's own function has made.
  public <T> @Nullable T get(PCollectionView<T> view, BoundedWindow window) {
    return (T) views.computeIfAbsent(new ViewInWindow(view, window), this::build).orElse(null);
  }

  // The view's materialization says what its function takes. Beam has these calls for runners
  // alone.
  @SuppressWarnings({"unchecked", "deprecation"})
  private Optional<Object> build(ViewInWindow wanted) {
    PCollectionView<?> view = wanted.view();
    List<?> all = requireNonNull(elements.get(view)).getOrDefault(wanted.window(), List.of());
    ViewFn<Object, ?> function = (ViewFn<Object, ?>) view.getViewFn();
    return Optional.ofNullable(
        function.apply(
            function
                    .getMaterialization()
                    .getUrn()
                    .equals(Materializations.ITERABLE_MATERIALIZATION_URN)
                ? (Materializations.IterableView<Object>) () -> (List<Object>) all
                : InMemoryMultimapSideInputView.fromIterable(
                    ((KvCoder<Object, Object>) view.getCoderInternal()).getKeyCoder(),
                    (List<KV<Object, Object>>) all)));
  }

  @Override
  public <T> boolean contains(PCollectionView<T> view) {
    return elements.containsKey(view);
  }

  @Override
  public boolean isEmpty() {
    return elements.isEmpty();
  }
}
