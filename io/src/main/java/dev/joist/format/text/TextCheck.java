package dev.joist.format.text;

import static dev.joist.Wording.mark;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.core.bytes.Slice;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Tells whether rows were valid in their file's encoding. */
final class TextCheck {
  private final Encoding encoding;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer chars = CharBuffer.allocate(1024);
  private ByteBuffer bytes = ByteBuffer.allocate(0);

  TextCheck(Encoding encoding) {
    this.encoding = encoding;
  }

  boolean accepts(Slice text) {
    if (encoding.isBytes()) {
      return true;
    }
    if (bytes.array() != text.array()) {
      bytes = ByteBuffer.wrap(text.array());
    }
    bytes.limit(text.end()).position(text.start());
    decoder.reset();
    boolean transcoded = encoding.isTranscoded();
    CoderResult result;
    do {
      result = decoder.decode(bytes, chars.clear(), true);
      if (transcoded && holdsUndecodable()) {
        return false;
      }
    } while (result.isOverflow());
    return !result.isError();
  }

  private boolean holdsUndecodable() {
    for (int i = 0; i < chars.position(); i++) {
      if (chars.get(i) == Encoding.UNDECODABLE) {
        return true;
      }
    }
    return false;
  }

  String problem(Slice text) {
    return (mark(
                "%s is not valid %s; name the file's encoding with --encoding, such as windows-1252")
            + mark(" or UTF-16LE, or pass anything with --encoding bytes"))
        .formatted(text.quoted(), encoding.name());
  }
}
