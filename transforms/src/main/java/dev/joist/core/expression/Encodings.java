package dev.joist.core.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.joist.BadDataException;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import dev.joist.core.row.ColumnType.Plain;
import dev.joist.core.row.ValueText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Digests, and the escapes of URLs. */
final class Encodings {
  private Encodings() {}

  /** The digest of text or bytes, as hex. */
  static Term digest(String algorithm, Term term) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JVM has " + algorithm, e);
    }
    return (term.kind() == Kind.BYTES ? term : Coercion.text(term))
        .map(
            Plain.STRING,
            (in, out) -> {
              digest.update(in.bytes.array(), in.bytes.start(), in.bytes.length());
              ValueText.write(Plain.BYTES, Slice.of(digest.digest()), out.build());
              return out.built();
            });
  }

  /** A plus stays, and so does a percent sign that two hex digits do not follow. */
  static Term urlDecode(Term term) {
    CharsetDecoder utf8 = UTF_8.newDecoder();
    return Coercion.text(term)
        .map(
            Plain.STRING,
            (in, out) -> {
              ByteSink to = out.build();
              if (!unescape(in.bytes, to)) {
                try {
                  utf8.decode(ByteBuffer.wrap(to.array(), 0, to.size()));
                } catch (CharacterCodingException e) {
                  throw new BadDataException(
                      "the escapes in " + in.bytes.quoted() + " are not UTF-8", e);
                }
              }
              return out.built();
            })
        .fallible();
  }

  /** Says whether all escapes were of ASCII. */
  private static boolean unescape(Slice text, ByteSink out) {
    byte[] from = text.array();
    boolean ascii = true;
    for (int at = text.start(); at < text.end(); at++) {
      int next = from[at];
      if (next == '%'
          && at + 2 < text.end()
          && HexFormat.isHexDigit(from[at + 1])
          && HexFormat.isHexDigit(from[at + 2])) {
        next = HexFormat.fromHexDigit(from[at + 1]) << 4 | HexFormat.fromHexDigit(from[at + 2]);
        ascii &= next < 0x80;
        at += 2;
      }
      out.write(next);
    }
    return ascii;
  }
}
