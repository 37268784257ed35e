package dev.joist.template;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.regex.Pattern;

/** A template's metadata file, in the form of Dataflow's {@code TemplateMetadata}. */
public final class FlexMetadata {
  /** Where the job runs is the launching service's to say. */
  private static final Pattern LEFT_OUT = Pattern.compile("runner.*|flink.*|temp-location");

  private FlexMetadata() {}

  public static String json(Template template) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode root =
        mapper
            .createObjectNode()
            .put("name", "joist-" + template.name())
            .put("description", template.description());
    ArrayNode parameters = root.putArray("parameters");
    for (Parameter parameter : template.parameters()) {
      if (!LEFT_OUT.matcher(parameter.name()).matches()) {
        describe(parameter, parameters.addObject());
      }
    }
    DefaultPrettyPrinter printer =
        new DefaultPrettyPrinter(
                Separators.createDefaultInstance()
                    .withObjectFieldValueSpacing(Separators.Spacing.AFTER))
            .withObjectIndenter(new DefaultIndenter("  ", "\n"));
    return mapper.writer(printer).writeValueAsString(root) + "\n";
  }

  private static void describe(Parameter parameter, ObjectNode entry) {
    String words = parameter.name().replace('-', ' ');
    // A launch has one text for each name, so a list is written as JSON.
    String advice = parameter.isRepeatable() ? " Several are given as a JSON array." : "";
    entry
        .put("name", parameter.beamName())
        .put("label", Character.toUpperCase(words.charAt(0)) + words.substring(1))
        .put("helpText", parameter.description() + advice)
        .put("isOptional", !parameter.isRequired());
    if (!parameter.isRepeatable() && !parameter.isScope()) {
      parameter.type().regex().ifPresent(regex -> entry.putArray("regexes").add(regex));
    }
  }
}
