package dev.joist.transforms;

import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.DelegateCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.coders.VarIntCoder;
import org.apache.beam.sdk.values.KV;

/**
 * Some neighbouring elements of a sorted collection, in order. It is never empty.
 *
 * @param partition the number of its partition, from 0
 * @param index its place in that partition, from 0
 */
public record SortedChunk<T>(int partition, int index, List<T> elements)
    implements Comparable<SortedChunk<?>> {
  /** By position: the order in which the chunks make up the sorted collection. */
  @Override
  public int compareTo(SortedChunk<?> other) {
    return partition != other.partition
        ? Integer.compare(partition, other.partition)
        : Integer.compare(index, other.index);
  }

  /** The coder of chunks of these elements. */
  public static <T> Coder<SortedChunk<T>> coder(Coder<T> elements) {
    return DelegateCoder.of(
        KvCoder.of(KvCoder.of(VarIntCoder.of(), VarIntCoder.of()), ListCoder.of(elements)),
        chunk -> KV.of(KV.of(chunk.partition(), chunk.index()), chunk.elements()),
        pair ->
            new SortedChunk<>(pair.getKey().getKey(), pair.getKey().getValue(), pair.getValue()));
  }
}
