package dev.joist.table.provider;

import dev.joist.table.Table;
import java.util.List;

/** {@link Table#write} for other languages. */
public final class WriteProvider extends OperatorProvider {
  public WriteProvider() {
    super(
        "write",
        "Writes rows as a file or a dataset, which appears whole or not at all.",
        ONE_INPUT);
  }

  @Override
  Table table(ProviderCall call) {
    call.required(PATH);
    return call.onlyInput();
  }

  @Override
  public List<String> outputCollectionNames() {
    return List.of();
  }
}
