package dev.joist.table.provider;

import dev.joist.JoistException;
import dev.joist.Wording;
import dev.joist.table.Table;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.Field;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.Row;

/**
 * A transform that makes a {@link Table} of its fields and inputs, and gives its rows or writes it.
 */
abstract class TableProvider implements SchemaTransformProvider {
  static final String OUTPUT = "output";
  static final Field SELECT =
      Fields.text("select", "the columns to keep, perhaps under new names, as in a,b,new=old");

  private final String name;
  private final String description;
  private final List<String> inputs;
  private final Schema fields;

  TableProvider(String name, String description, List<String> inputs, List<Field> fields) {
    this.name = name;
    this.description = description;
    this.inputs = inputs;
    this.fields = Schema.builder().addFields(fields).addField(SELECT).build();
  }

  abstract Table table(ProviderCall call);

  /** Adds the table to the call's pipeline. By default its rows are the output. */
  PCollectionRowTuple deliver(Table table, ProviderCall call) {
    return PCollectionRowTuple.of(OUTPUT, call.inputs().getPipeline().apply(table.rows()));
  }

  @Override
  public final String identifier() {
    return "beam:schematransform:dev.joist:" + name + ":v1";
  }

  @Override
  public final String description() {
    return description;
  }

  @Override
  public final Schema configurationSchema() {
    return fields;
  }

  @Override
  public final List<String> inputCollectionNames() {
    return inputs;
  }

  @Override
  public List<String> outputCollectionNames() {
    return List.of(OUTPUT);
  }

  @Override
  public final SchemaTransform from(Row configuration) {
    return new Configured(this, configuration);
  }

  private PCollectionRowTuple expand(Row configuration, PCollectionRowTuple given) {
    ProviderCall call = new ProviderCall(name, configuration, given);
    Set<String> tags = new TreeSet<>(given.getAll().keySet());
    if (tags.size() != inputs.size() || (tags.size() > 1 && !tags.containsAll(inputs))) {
      throw call.refusal("takes the inputs " + inputs + ", not " + tags);
    }
    Table table = table(call);
    return deliver(call.text(SELECT).map(table::select).orElse(table), call);
  }

  private static final class Configured extends SchemaTransform {
    private final transient TableProvider provider;
    private final transient Row configuration;

    Configured(TableProvider provider, Row configuration) {
      this.provider = provider;
      this.configuration = configuration;
    }

    @Override
    public PCollectionRowTuple expand(PCollectionRowTuple inputs) {
      try {
        return provider.expand(configuration, inputs);
      } catch (JoistException e) {
        throw e.in(Wording.SCHEMA_TRANSFORM);
      }
    }

    @Override
    protected String getKindString() {
      return "Joist " + provider.name;
    }
  }
}
