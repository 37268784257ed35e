package dev.joist.runner.sharing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.UsageException;
import dev.joist.engine.Shipping;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.util.CoderUtils;
import org.apache.beam.sdk.util.SerializableUtils;
import org.junit.jupiter.api.Test;

class SharingTest {
  private final ArrayList<String> value = new ArrayList<>(List.of("plan"));

  @Test
  void eachCopyOfAUsualParcelOpensToAValueOfItsOwn() {
    Shipping.Parcel<ArrayList<String>> parcel = Shipping.USUAL.pack(value);
    Shipping.Parcel<ArrayList<String>> copy = SerializableUtils.clone(parcel);

    assertThat(copy.open())
        .isEqualTo(value)
        .isNotSameAs(value)
        .isNotSameAs(parcel.open())
        .isSameAs(copy.open());
  }

  @Test
  void copiesAreTheValueItselfUntilTheJobEnds() throws IOException {
    Shipping.Parcel<ArrayList<String>> parcel;
    byte[] block = new byte[3];
    try (Sharing sharing = Sharing.open(100)) {
      parcel = sharing.pack(value);

      assertThat(SerializableUtils.clone(parcel).open()).isSameAs(value);
      assertThat(
              CoderUtils.clone(SerializableUtils.clone(sharing.blocks(ByteArrayCoder.of())), block))
          .isSameAs(block);
    }
    assertThatThrownBy(parcel::open).hasMessage("The job has ended");
  }

  @Test
  void anotherPipelineSharesNothing() {
    try (Sharing sharing = Sharing.open(0)) {
      assertThat(
              Shipping.of(
                  sharing.newPipeline(
                      PipelineOptionsFactory.fromArgs("--runner=LocalRunner").create())))
          .isSameAs(sharing);
      assertThat(
              Shipping.of(
                  Pipeline.create(
                      PipelineOptionsFactory.fromArgs("--runner=LocalRunner").create())))
          .isSameAs(Shipping.USUAL);
    }
  }

  @Test
  void eachBlockCountsOnceTowardsTheRoom() throws IOException {
    try (Sharing sharing = Sharing.open(100)) {
      Coder<byte[]> coder = sharing.blocks(ByteArrayCoder.of());
      CoderUtils.clone(coder, CoderUtils.clone(coder, new byte[60]));

      assertThatThrownBy(() -> CoderUtils.clone(coder, new byte[60]))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("will not fit");
    }
  }
}
