package dev.joist.cluster;

import java.io.FileOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.EnumSet;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local disk with {@link Tripwire}s and {@link Operations}, under the scheme {@code tripped}.
 * Each change is the one system call that Joist makes on a disk.
 */
public final class TrippedDisk extends RawLocalFileSystem {
  static final List<String> OPTIONS =
      List.of(
          "-D", "fs.tripped.impl=" + TrippedDisk.class.getName(),
          "-D", "fs.tripped.impl.disable.cache=true",
          "-D", "fs.AbstractFileSystem.tripped.impl=" + Context.class.getName());

  /** The same disk for Hadoop's other API. */
  public static final class Context extends DelegateToFileSystem {
    Context(URI uri, Configuration settings) throws IOException, URISyntaxException {
      super(uri, new TrippedDisk(), settings, "tripped", false);
    }

    @Override
    public void mkdir(Path folder, FsPermission permission, boolean parents) throws IOException {
      Operations.change(fsImpl.getConf(), "mkdir", folder);
      Files.createDirectory(local(folder));
    }

    @Override
    public void renameInternal(Path from, Path to, boolean over) throws IOException {
      if (from.getName().equals("new")) {
        Tripwire.pass(fsImpl.getConf(), Tripwire.Point.SWAP);
      }
      Operations.change(fsImpl.getConf(), "rename", from);
      if (!over && Files.exists(local(to))) {
        throw new FileAlreadyExistsException(to.toString());
      }
      Files.move(local(from), local(to), StandardCopyOption.ATOMIC_MOVE);
    }
  }

  private static java.nio.file.Path local(Path path) {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  @Override
  public URI getUri() {
    return URI.create("tripped:///");
  }

  /** Hadoop can read permissions only under the scheme {@code file}. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    Operations.look(getConf(), "status", path);
    FileStatus real = super.getFileStatus(path);
    return new FileStatus(
        real.getLen(),
        real.isDirectory(),
        1,
        real.getBlockSize(),
        real.getModificationTime(),
        real.getPath());
  }

  @Override
  public boolean exists(Path path) throws IOException {
    Operations.look(getConf(), "status", path);
    return Files.exists(local(path));
  }

  /** Hadoop would start a process for each. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int buffer,
      short replication,
      long block,
      Progressable progress)
      throws IOException {
    if (file.getName().endsWith(".index")) {
      Tripwire.pass(getConf(), Tripwire.Point.WRITE);
    }
    Operations.change(getConf(), "create", file);
    return new FSDataOutputStream(
        new FileOutputStream(Files.createFile(local(file)).toFile()), null);
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    Operations.change(getConf(), "delete", path);
    return recursive ? super.delete(path, true) : Files.deleteIfExists(local(path));
  }
}
