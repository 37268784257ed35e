package dev.joist.sink;

import dev.joist.storage.ObjectStore;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * One try at holding a target's lock, which is also where the intent of a change is recorded. It is
 * always safe to take it from its holder, who can then change nothing more.
 */
interface Lock {
  /**
   * Who has a lock.
   *
   * @param name {@code JOB_OWNER_NONCE}: the job whose change it is, and the {@link Owner} that is
   *     working on it
   * @param pulse changes for as long as the holder lives
   */
  record Holder(String name, String pulse) {
    static String newName(String job) throws IOException {
      return job + "_" + Owner.self() + "_" + Staging.newId();
    }

    String job() {
      return name.split("_", -1)[0];
    }

    boolean isDead() throws IOException {
      String[] words = name.split("_", -1);
      return words.length == 3 && Owner.isDead(words[1]);
    }
  }

  static Lock of(Storage storage, Path target) throws IOException {
    Optional<ObjectStore> store = ObjectStore.of(storage, target);
    return store.isPresent()
        ? new ObjectLock(storage, store.get(), target)
        : new FolderLock(storage, target);
  }

  /** Empty if it is free. */
  Optional<Holder> holder() throws IOException;

  /** Takes it if it is free. This fails for a job whose staging folder is gone. */
  boolean take(Staging job) throws IOException;

  /** Takes it with its intent, unless this holder has passed it on. */
  boolean takeFrom(Holder holder) throws IOException;

  boolean isHeld() throws IOException;

  /** Shows that the holder lives. Any thread may call it. */
  void beat() throws IOException;

  /**
   * Records the intent, and carries it out.
   *
   * @param replaced the folders that go, of which "" is the whole target
   * @param now what the target holds
   */
  void change(Staging job, Draft draft, Set<String> replaced, TargetListing now) throws IOException;

  /**
   * Finishes or undoes the intent, if there is one, and frees the lock. A change that stands is
   * noted in its job's staging folder.
   */
  void release() throws IOException;
}
