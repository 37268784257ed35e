package dev.joist.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.URLEncoder;

/**
 * The command in a warm process, for tests whose own classpath clashes with Joist's. Each line of
 * its input is a call, with tabs between the words. Each answer is a line: the status, a space, and
 * all that the call printed, URL-encoded.
 */
public final class WarmJoist {
  private WarmJoist() {}

  public static void main(String[] arguments) throws IOException {
    BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String call = calls.readLine(); call != null; call = calls.readLine()) {
      Joist.Result result = Joist.run((Object) call.split("\t", -1));
      System.out.println(
          result.status() + " " + URLEncoder.encode(result.out() + result.err(), UTF_8));
    }
    System.exit(0);
  }
}
