package dev.joist.table.provider;

import dev.joist.UsageException;
import dev.joist.table.Table;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/** One use of a transform: the values of its fields, and its inputs. */
record ProviderCall(String transform, Row values, PCollectionRowTuple inputs) {
  Table input(String name) {
    return Table.of(inputs.get(name));
  }

  /** SDKs differ in what they call a lone input. */
  Table onlyInput() {
    return Table.of(inputs.getSinglePCollection());
  }

  /** Whether a field has a value, and that is not false. */
  boolean has(Field field) {
    Object value = values.getValue(field.getName());
    return value != null && !value.equals(false);
  }

  Optional<String> text(Field field) {
    return Optional.ofNullable(values.getString(field.getName()));
  }

  String required(Field field) {
    return text(field)
        .filter(text -> !text.isBlank())
        .orElseThrow(
            () -> refusal("needs the field '" + field.getName() + "': " + field.getDescription()));
  }

  /** The text as the one argument of a method that also takes none. */
  String[] noneOrOne(Field field) {
    return text(field).stream().toArray(String[]::new);
  }

  List<String> texts(Field field) {
    Collection<String> texts = values.getArray(field.getName());
    return texts == null ? List.of() : List.copyOf(texts);
  }

  Optional<Boolean> flag(Field field) {
    return Optional.ofNullable(values.getBoolean(field.getName()));
  }

  Optional<Long> number(Field field, long least, long most) {
    Long number = values.getInt64(field.getName());
    if (number != null && (number < least || number > most)) {
      throw refusal(
          "takes a '%s' from %d to %d, not %d".formatted(field.getName(), least, most, number));
    }
    return Optional.ofNullable(number);
  }

  /** The constant that a field names in lower case. */
  <E extends Enum<E>> E choice(Field field, E usual) {
    Map<String, E> choices = new LinkedHashMap<>();
    for (E choice : usual.getDeclaringClass().getEnumConstants()) {
      choices.put(choice.name().toLowerCase(Locale.ROOT), choice);
    }
    String word = text(field).orElse(null);
    E chosen = word == null ? usual : choices.get(word);
    if (chosen == null) {
      throw refusal(
          "has no %s '%s'; there are %s"
              .formatted(field.getName(), word, String.join(", ", choices.keySet())));
    }
    return chosen;
  }

  UsageException refusal(String complaint) {
    return new UsageException(transform + " " + complaint);
  }
}
