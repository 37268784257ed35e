package dev.joist.core.expression;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.joist.BadDataException;
import dev.joist.Limits;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.NumberText;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.a."b c"[0]}, and the text of the value that it leads to. */
final class JsonPath {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Limits.RECORD_BYTES)
                  .maxNameLength(Limits.RECORD_BYTES)
                  .build())
          .build();

  private static final Pattern STEP =
      Pattern.compile("\\.\"([^\"\\\\]*)\"|\\.([^.\\[\"*][^.\\[]*)|\\[(\\d{1,9})]");

  /** A member's name, or else an element's index. */
  private record Step(@Nullable String member, int element) {}

  private final List<Step> steps = new ArrayList<>();

  private JsonPath(Slice text) {
    String path = text.toString();
    Matcher step = STEP.matcher(path);
    int at = 1;
    for (; path.startsWith("$") && step.region(at, path.length()).lookingAt(); at = step.end()) {
      steps.add(
          step.group(3) == null
              ? new Step(step.group(step.group(1) == null ? 2 : 1), -1)
              : new Step(null, Integer.parseInt(step.group(3))));
    }
    if (!path.startsWith("$") || at < path.length()) {
      throw new BadDataException(text.quoted() + " is not a path such as '$.a.\"b c\"[0]'");
    }
  }

  /** The document may be text, JSON or a nested value. */
  static Term extractString(Term document, Term path) {
    Term json =
        document.kind() == Kind.NESTED
            ? Casts.cast(document, Plain.JSON, Casts.Misfit.FAILS)
            : Coercion.text(document);
    Memo<JsonPath> paths = new Memo<>(Coercion.text(path), JsonPath::new);
    return Term.combine(
            Plain.STRING, json, path, (in, named, out) -> paths.of(named).in(in.bytes, out))
        .fallible();
  }

  private @Nullable Value in(Slice document, Value out) {
    try (JsonParser parser =
        JSON.createParser(document.array(), document.start(), document.length())) {
      if (parser.nextToken() == null) {
        throw new BadDataException(notJson(document));
      }
      String found = follow(parser, 0);
      if (parser.nextToken() != null) {
        throw new BadDataException(notJson(document));
      }
      if (found == null) {
        return null;
      }
      Slice text = Slice.of(found);
      // Half of a surrogate pair has no UTF-8, and would become a question mark.
      if (!text.toString().equals(found)) {
        throw new BadDataException(notJson(document));
      }
      TextFunctions.append(text, out.build());
      return out.built();
    } catch (StreamConstraintsException e) {
      throw new BadDataException(
          document.quoted() + " is nested over 1000 deep, or has a number of over 1000 digits", e);
    } catch (IOException e) {
      throw new BadDataException(notJson(document), e);
    }
  }

  private static String notJson(Slice document) {
    return document.quoted() + " is not JSON" + Misfits.nullAdvice(document);
  }

  /** Reads all of the value at the parser's token. Of members with one name, the first counts. */
  private @Nullable String follow(JsonParser parser, int depth) throws IOException {
    if (depth == steps.size()) {
      return text(parser);
    }
    if (!parser.currentToken().isStructStart()) {
      return null;
    }
    Step step = steps.get(depth);
    String found = null;
    boolean met = false;
    for (int index = 0; !parser.nextToken().isStructEnd(); index++) {
      boolean wanted = index == step.element();
      if (parser.hasToken(JsonToken.FIELD_NAME)) {
        wanted = parser.currentName().equals(step.member());
        parser.nextToken();
      }
      if (wanted && !met) {
        met = true;
        found = follow(parser, depth + 1);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  /** A string has no quotes, and an object or an array no spaces. */
  private static @Nullable String text(JsonParser parser) throws IOException {
    JsonToken first = parser.currentToken();
    if (first.isScalarValue()) {
      return first == JsonToken.VALUE_NULL
          ? null
          : first.isNumeric() ? number(parser) : parser.getText();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.copyCurrentEvent(parser);
      while (!out.getOutputContext().inRoot()) {
        if (parser.nextToken().isNumeric()) {
          out.writeNumber(number(parser));
        } else {
          out.copyCurrentEvent(parser);
        }
      }
    }
    return text.toString();
  }

  /** As DuckDB spells it: an integer whole, and any other number as the nearest double. */
  private static String number(JsonParser parser) throws IOException {
    String written = parser.getText();
    if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
      return written.equals("-0") ? "0" : written;
    }
    double value = parser.getDoubleValue();
    if (!Double.isFinite(value)) {
      return written;
    }
    String shortest = NumberText.shortest(value, Plain.DOUBLE);
    if (value == 0) {
      return shortest;
    }
    BigDecimal digits = new BigDecimal(shortest).stripTrailingZeros();
    return Math.abs(value) >= 1e-6 && Math.abs(value) < 1e21
        ? digits.setScale(Math.max(1, digits.scale())).toPlainString()
        : digits.toString().replace("E+", "e").replace('E', 'e');
  }
}
