package dev.joist.format.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.joist.codec.Codec;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class ReadAheadStreamTest {
  @Test
  void aLongStreamComesWholeAndACutOneFails() throws IOException {
    byte[] text = new byte[24 << 20];
    Random random = new Random(1);
    for (int at = 0; at < text.length; at += 1000) {
      text[at] = (byte) random.nextInt();
    }
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(stored)) {
      out.write(text);
    }
    assertThat(Arrays.mismatch(read(stored.toByteArray()), text)).isEqualTo(-1);
    assertThatThrownBy(() -> read(Arrays.copyOf(stored.toByteArray(), stored.size() - 5)))
        .isInstanceOf(IOException.class);
  }

  private static byte[] read(byte[] stored) throws IOException {
    try (InputStream in =
        new ReadAheadStream(Codec.GZIP.decompress(new ByteArrayInputStream(stored)))) {
      return in.readAllBytes();
    }
  }
}
