package dev.joist.testing;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/** The local cluster's HBase alone, in a process that all tests of a JVM share. */
public final class LocalHBase {
  private static final String QUORUM = "hbase.zookeeper.quorum";
  private static String address;
  private static Connection client;

  private LocalHBase() {}

  private static synchronized String address() {
    if (address == null) {
      address = LocalCluster.idle().run("hbase").ok().out().strip().replace("ZOOKEEPER=", "");
    }
    return address;
  }

  /** The settings that lead to it. */
  public static Map<String, String> settings() {
    return Map.of(QUORUM, address());
  }

  /** The same, as arguments of a command. */
  public static List<String> option() {
    return List.of("-D", QUORUM + "=" + address());
  }

  /** HBase's own client. */
  public static synchronized Connection client() throws IOException {
    if (client == null) {
      Configuration configuration = HBaseConfiguration.create();
      settings().forEach(configuration::set);
      client = ConnectionFactory.createConnection(configuration);
    }
    return client;
  }
}
