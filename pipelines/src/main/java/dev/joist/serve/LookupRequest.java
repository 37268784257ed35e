package dev.joist.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.Fields;
import org.eclipse.jetty.util.UrlEncoded;

/** Reads what a request asks for, and refuses what is malformed or too large. */
final class LookupRequest {

  private static final int MAX_KEYS = 1000;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private final Request request;

  LookupRequest(Request request) {
    this.request = request;
  }

  /**
   * The path's segments, decoded. The last takes all that is left, so a key may hold slashes. The
   * raw path is used, since the canonical one drops dots and what follows a semicolon.
   */
  List<String> path(int most) {
    String[] raw = String.valueOf(request.getHttpURI().getPath()).split("/", most + 1);
    return Arrays.stream(raw)
        .skip(1)
        .map(
            segment -> decode("s=" + segment.replace("+", "%2B").replace("&", "%26")).getValue("s"))
        .toList();
  }

  /** Of Jetty's decoders, the one for queries refuses bad UTF-8 rather than mending it. */
  private static Fields decode(String query) {
    Fields fields = new Fields(true);
    try {
      UrlEncoded.decodeUtf8To(query, 0, query.length(), fields);
    } catch (IllegalArgumentException e) {
      throw Refusal.badRequest("the URL is not percent-encoded UTF-8");
    }
    return fields;
  }

  /** The query's values. A misspelt name is refused: left out, it would widen the search. */
  Map<String, String> query(String... allowed) {
    Fields fields = decode(Objects.requireNonNullElse(request.getHttpURI().getQuery(), ""));
    Map<String, String> values = new HashMap<>();
    for (Fields.Field field : fields) {
      if (!List.of(allowed).contains(field.getName()) || field.hasMultipleValues()) {
        throw Refusal.badRequest(
            "the parameter %s is repeated or unknown; this path takes %s"
                .formatted(
                    Refusal.quoted(field.getName()),
                    allowed.length == 0 ? "none" : String.join(", ", allowed)));
      }
      values.put(field.getName(), field.getValue());
    }
    return values;
  }

  /** The keys in a body of the form {@code {"keys": ["a", "b"]}}. */
  static List<String> keys(byte[] body) throws IOException {
    JsonNode listed;
    try {
      listed = JSON.readTree(body).path("keys");
    } catch (JsonProcessingException | CharConversionException e) {
      throw malformed();
    }
    if (listed.size() > MAX_KEYS) {
      throw Refusal.tooLarge(MAX_KEYS + " keys");
    }
    List<String> keys = new ArrayList<>();
    for (JsonNode key : listed) {
      // A fraction has lost its spelling by now, and an untyped key is found by that.
      if (!key.isTextual() && !key.isIntegralNumber()) {
        throw malformed();
      }
      if (!UTF_8.newEncoder().canEncode(key.asText())) {
        throw Refusal.badRequest("a key holds half of a surrogate pair, which is no text");
      }
      keys.add(key.asText());
    }
    if (!listed.isArray()) {
      throw malformed();
    }
    return keys;
  }

  private static Refusal malformed() {
    return Refusal.badRequest("the body must be JSON such as {\"keys\": [\"a\", \"b\"]}");
  }
}
