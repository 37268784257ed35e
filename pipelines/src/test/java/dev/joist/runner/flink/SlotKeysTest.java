package dev.joist.runner.flink;

import static org.assertj.core.api.Assertions.assertThat;

import dev.joist.partition.Sizing;
import dev.joist.plan.workspace.Scratch;
import dev.joist.runner.jars.ScratchFolder;
import dev.joist.runner.profile.Profile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.junit.jupiter.api.Test;

class SlotKeysTest {
  private static final Map<String, Integer> GROUPS_BY_TASK = new ConcurrentHashMap<>();

  @Test
  void everySlotOfFlinkGetsAsManyPartitions() throws Exception {
    List<KV<Integer, Integer>> partitions =
        IntStream.range(0, 24).mapToObj(i -> KV.of(i, i)).toList();
    try (Scratch own = new Scratch()) {
      ScratchFolder scratch = own::folder;
      new EmbeddedFlinkEngine(new Profile(Map.of(), Map.of()), new Sizing(1 << 28, 3, 3), scratch)
          .run(
              (pipeline, coders) ->
                  pipeline
                      .apply(
                          Create.of(partitions)
                              .withCoder(KvCoder.of(coders.partitions(), VarIntCoder.of())))
                      .apply(GroupByKey.create())
                      .apply(ParDo.of(new NoteTask())));
    }

    assertThat(GROUPS_BY_TASK.values()).containsExactly(8, 8, 8);
  }

  static class NoteTask extends DoFn<KV<Integer, Iterable<Integer>>, Void> {
    @ProcessElement
    public void note() {
      GROUPS_BY_TASK.merge(Thread.currentThread().getName(), 1, Integer::sum);
    }
  }
}
