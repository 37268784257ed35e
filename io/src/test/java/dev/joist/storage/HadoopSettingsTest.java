package dev.joist.storage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.security.ssl.SSLFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HadoopSettingsTest {
  @Test
  void hadoopsTlsClientFindsItsTrustStore(@TempDir Path folder) throws IOException {
    String key = "ssl.client.truststore.location";
    Files.writeString(
        folder.resolve("ssl-client.xml"),
        "<configuration><property><name>"
            + key
            + "</name><value>trust.jks</value></property></configuration>");
    HadoopSettings settings =
        HadoopSettings.from(Map.of("HADOOP_CONF_DIR", folder.toString()), Map.of());
    assertThat(
            SSLFactory.readSSLConfiguration(settings.configuration(), SSLFactory.Mode.CLIENT)
                .get(key))
        .isEqualTo("trust.jks");
  }
}
