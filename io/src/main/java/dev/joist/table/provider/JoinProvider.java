package dev.joist.table.provider;

import dev.joist.table.On;
import dev.joist.table.Table;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema.Field;

/** {@link Table#join} for other languages. */
public final class JoinProvider extends OperatorProvider {
  /** Not "on", which YAML reads as true. */
  private static final Field KEY =
      Fields.text("key", "the columns that must be equal, as in id or id=customer_id,day");

  private static final Field TYPE =
      Fields.text("type", "inner (the default), left, right, full, semi or anti");

  public JoinProvider() {
    super("join", "Joins two collections on a key.", List.of("left", "right"), KEY, TYPE);
  }

  @Override
  Table table(ProviderCall call) {
    On on = On.on(call.required(KEY)).as(call.choice(TYPE, On.Type.INNER));
    return call.input("left").join(call.input("right"), on);
  }
}
