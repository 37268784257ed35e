package dev.joist.core.key;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.joist.core.bytes.ByteSink;
import dev.joist.core.bytes.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * JSON by value: the order of an object's members, spaces, escapes and the spelling of numbers
 * leave no trace. The bytes tell equal values from others. Their order means nothing, and no
 * dataset stores them.
 */
public enum JsonKey implements KeyParser {
  INSTANCE;

  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** Text that is not JSON is equal only to the same bytes. */
  @Override
  public boolean parse(Slice text, ByteSink out) {
    int start = out.size();
    if (!writeWhole(text, out)) {
      out.setSize(start);
      KeyEncoding.bytes(text, out);
    }
    return true;
  }

  @Override
  public String word() {
    return "json";
  }

  private static boolean writeWhole(Slice text, ByteSink out) {
    try (JsonParser json = JSON.createParser(text.array(), text.start(), text.length())) {
      if (json.nextToken() == null) {
        return false;
      }
      write(json, out);
      return json.nextToken() == null;
    } catch (IOException e) {
      return false;
    }
  }

  private static void write(JsonParser json, ByteSink out) throws IOException {
    switch (json.currentToken()) {
      case START_OBJECT -> writeMembers(json, out);
      case START_ARRAY -> {
        out.write('[');
        while (json.nextToken() != JsonToken.END_ARRAY) {
          write(json, out);
        }
        out.write(']');
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
        out.write('#');
        Slice number = Slice.of(json.getText());
        if (!ValueParser.NUMBER.parse(number, out)) {
          KeyEncoding.bytes(number, out);
        }
      }
      case VALUE_STRING -> writeString(json.getText(), out);
      default -> out.write(json.getText().charAt(0));
    }
  }

  private static void writeMembers(JsonParser json, ByteSink out) throws IOException {
    List<Slice> members = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_OBJECT) {
      ByteSink member = new ByteSink();
      writeString(json.getText(), member);
      json.nextToken();
      write(json, member);
      members.add(member.slice());
    }
    members.sort(Slice::compare);
    out.write('{');
    members.forEach(out::write);
    out.write('}');
  }

  /** As UTF-16, since UTF-8 cannot hold the lone surrogates that an escape can spell. */
  private static void writeString(String text, ByteSink out) {
    out.write('"');
    out.writeInt(text.length());
    for (int i = 0; i < text.length(); i++) {
      out.write(text.charAt(i) >> Byte.SIZE);
      out.write(text.charAt(i));
    }
  }
}
