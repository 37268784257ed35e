package dev.joist.table.provider;

import dev.joist.table.On;
import dev.joist.table.Table;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link On#asOf} for other languages. */
public final class AsOfJoinProvider extends OperatorProvider {
  private static final Field KEY = Fields.text("key", "the columns that must be equal, if any");
  private static final Field CONDITION =
      Fields.text("condition", "how a left column compares with a right one, as in time >= quoted");
  private static final Field TOLERANCE =
      Fields.text("tolerance", "how far away the right row may be: a number, or a time such as 5s");
  private static final Field TYPE =
      Fields.text(
          "type", "inner (the default), or left to keep the left rows that have no partner");

  public AsOfJoinProvider() {
    super(
        "asof_join",
        "Joins each left row to the nearest right row.",
        List.of("left", "right"),
        KEY,
        CONDITION,
        TOLERANCE,
        TYPE);
  }

  @Override
  Table table(ProviderCall call) {
    On on =
        call.text(KEY)
            .map(On::on)
            .orElseGet(On::noKey)
            .asOf(call.required(CONDITION), call.text(TOLERANCE).orElse(null))
            .as(call.choice(TYPE, On.Type.INNER));
    return call.input("left").join(call.input("right"), on);
  }
}
