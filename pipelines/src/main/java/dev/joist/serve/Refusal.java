package dev.joist.serve;

import org.eclipse.jetty.http.HttpStatus;

/** A request that gets an error status, and the reason to tell its sender. */
final class Refusal extends RuntimeException {
  private final int status;

  Refusal(int status, String reason) {
    super(reason, null, false, false);
    this.status = status;
  }

  static Refusal badRequest(String reason) {
    return new Refusal(HttpStatus.BAD_REQUEST_400, reason);
  }

  Reply reply() {
    return Reply.error(status, String.valueOf(getMessage()));
  }
}
