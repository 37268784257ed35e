package dev.joist.codec;

import io.airlift.compress.lzo.LzoCodec;
import io.airlift.compress.lzo.LzopCodec;
import io.airlift.compress.zstd.ZstdCodec;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Hadoop's own codecs, and aircompressor's for those that Hadoop has only in native code. */
public final class HadoopCodecs {
  /** Answers Hadoop's names for the native codecs too. */
  public static final Configuration CONF =
      new Configuration() {
        @Override
        public Class<?> getClassByName(String name) throws ClassNotFoundException {
          return switch (name) {
            case "org.apache.hadoop.io.compress.ZStandardCodec" -> ZstdCodec.class;
            case "com.hadoop.compression.lzo.LzoCodec" -> LzoCodec.class;
            case "com.hadoop.compression.lzo.LzopCodec" -> LzopCodec.class;
            default -> super.getClassByName(name);
          };
        }
      };

  private HadoopCodecs() {}

  public static CompressionCodec of(Codec codec) {
    try {
      return (CompressionCodec)
          ReflectionUtils.newInstance(CONF.getClassByName(codec.className()), CONF);
    } catch (ClassNotFoundException e) {
      throw new AssertionError(e);
    }
  }
}
