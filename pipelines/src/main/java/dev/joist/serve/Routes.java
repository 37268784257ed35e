package dev.joist.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.joist.lookup.Lookup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** Answers each path. {@code openapi.json} beside this class describes them. */
final class Routes {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** As in {@code /datasets/NAME/keys/KEY}. */
  private static final int MOST_SEGMENTS = 4;

  private final Map<String, ServedDataset> datasets;
  private final Reply description;

  Routes(Map<String, ServedDataset> datasets) throws IOException {
    this.datasets = datasets;
    try (InputStream in = requireNonNull(Routes.class.getResourceAsStream("openapi.json"))) {
      this.description = new Reply(HttpStatus.OK_200, ByteBuffer.wrap(in.readAllBytes()));
    }
  }

  Reply answer(Request request, byte[] body, Response response) throws IOException {
    LookupRequest call = new LookupRequest(request);
    List<String> path = call.path(MOST_SEGMENTS);
    boolean takesKeys = path.size() == 3 && path.get(2).equals("keys");
    String method = request.getMethod();
    if (takesKeys && method.equals("POST")) {
      ServedDataset dataset = dataset(path);
      call.query();
      List<String> keys = LookupRequest.keys(body);
      return dataset.read(lookup -> new Searches(lookup).getAll(keys));
    }
    if (!method.equals("GET") && !method.equals("HEAD")) {
      String allowed = takesKeys ? "GET, HEAD, POST" : "GET, HEAD";
      response.getHeaders().put(HttpHeader.ALLOW, allowed);
      throw new Refusal(HttpStatus.METHOD_NOT_ALLOWED_405, "this path takes " + allowed);
    }
    if (path.size() > 1) {
      return search(dataset(path), path.subList(2, path.size()), call);
    }
    return switch (String.join("", path)) {
      case "health" -> health();
      case "openapi.json" -> description;
      case "", "datasets" -> json(Map.of("datasets", listings()));
      default -> throw noSuchPath();
    };
  }

  private Reply search(ServedDataset dataset, List<String> rest, LookupRequest call)
      throws IOException {
    if (rest.isEmpty()) {
      return json(listing(dataset));
    }
    if (rest.equals(List.of("rows"))) {
      Map<String, String> query = call.query("from", "to", "limit", "page");
      Page page = Page.of(query.get("limit"), query.get("page"));
      return dataset.read(
          lookup -> new Searches(lookup).scan(query.get("from"), query.get("to"), page));
    }
    if (!rest.get(0).equals("keys")) {
      throw noSuchPath();
    }
    Map<String, String> query =
        rest.size() > 1 ? call.query("limit", "page") : call.query("key", "limit", "page");
    String key = rest.size() > 1 ? rest.get(1) : query.get("key");
    if (key == null) {
      throw Refusal.badRequest("name a key, as in keys/KEY or keys?key=KEY");
    }
    Page page = Page.of(query.get("limit"), query.get("page"));
    return dataset.read(lookup -> new Searches(lookup).get(key, page));
  }

  private ServedDataset dataset(List<String> path) {
    if (!path.get(0).equals("datasets")) {
      throw noSuchPath();
    }
    ServedDataset dataset = datasets.get(path.get(1));
    if (dataset == null) {
      throw new Refusal(
          HttpStatus.NOT_FOUND_404,
          "no dataset " + Refusal.quoted(path.get(1)) + " is served; /datasets lists them");
    }
    return dataset;
  }

  /** The server is well if every dataset is there. */
  private Reply health() throws IOException {
    for (ServedDataset dataset : datasets.values()) {
      dataset.read(Lookup::version);
    }
    return json(Map.of("status", "ok"));
  }

  private List<Searches.Listing> listings() throws IOException {
    List<Searches.Listing> listings = new ArrayList<>();
    for (ServedDataset dataset : datasets.values()) {
      listings.add(listing(dataset));
    }
    return listings;
  }

  private static Searches.Listing listing(ServedDataset dataset) throws IOException {
    return dataset.read(lookup -> new Searches(lookup).listing(dataset.name()));
  }

  private static Reply json(Object value) throws IOException {
    return new Reply(HttpStatus.OK_200, UTF_8.encode(JSON.writeValueAsString(value) + "\n"));
  }

  private static Refusal noSuchPath() {
    return new Refusal(HttpStatus.NOT_FOUND_404, "no such path; /openapi.json describes them all");
  }
}
