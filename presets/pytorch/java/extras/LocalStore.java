package org.bytedeco.pytorch.extras;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.FileStore;
import org.bytedeco.pytorch.Store;
import org.bytedeco.pytorch.StringVector;

/**
 * The store of one group on one machine. TCPStore has no authentication and would listen on every
 * interface. So rank 0 makes a FileStore that only its user can open, and tells its path to whoever
 * connects to the master's port, until every rank has come.
 */
final class LocalStore {
  private static final String PREFIX = "sunda-store-";
  private static final String ALL_CAME = "all came";
  private static final String PORT_IS_FREE = "port is free";
  private static final int ANSWER_MILLIS = 1000;

  private LocalStore() {}

  static Store join(
      InetSocketAddress master, int rank, int size, Deadline deadline, Milliseconds timeout) {
    if (rank == 0) {
      Store store = serve(master, size, deadline, timeout);
      store.set(PORT_IS_FREE, "");
      return store;
    }
    Store store = enter(ask(master, deadline), size, timeout);
    // A rank that went on sooner could be given this store for its next group.
    store._wait(new StringVector(PORT_IS_FREE));
    return store;
  }

  private static Store enter(Path file, int size, Milliseconds timeout) {
    Store store = new FileStore(file.toString(), size);
    store.setTimeout(timeout);
    if (store.add("ranks", 1) == size) {
      store.set(ALL_CAME, "");
    }
    return store;
  }

  private static Store serve(
      InetSocketAddress master, int size, Deadline deadline, Milliseconds timeout) {
    try (ServerSocket server = new ServerSocket(master.getPort(), size, master.getAddress())) {
      server.setSoTimeout(Deadline.PAUSE_MILLIS);
      Path file = Files.createTempFile(PREFIX, "").toAbsolutePath();
      Store store = enter(file, size, timeout);
      StringVector allCame = new StringVector(ALL_CAME);
      try {
        while (!store.check(allCame)) {
          deadline.check("the other ranks to connect to " + describe(master), null);
          answer(server, file);
        }
        return store;
      } catch (RuntimeException e) {
        // The store removes its own file only after every rank has left.
        store.close();
        Files.deleteIfExists(file);
        throw e;
      }
    } catch (BindException e) {
      throw new IllegalStateException(
          "Cannot listen on " + describe(master) + ". Set MASTER_PORT to a free port.", e);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot make a store for the ranks to meet in", e);
    }
  }

  private static void answer(ServerSocket server, Path file) {
    try (Socket peer = server.accept()) {
      new DataOutputStream(peer.getOutputStream()).writeUTF(file.toString());
    } catch (IOException expected) {
      // Nobody came, or a rank has given up and will ask again.
    }
  }

  private static Path ask(InetSocketAddress master, Deadline deadline) {
    while (true) {
      try (Socket socket = new Socket()) {
        socket.connect(master, ANSWER_MILLIS);
        socket.setSoTimeout(ANSWER_MILLIS);
        return requireStore(Path.of(new DataInputStream(socket.getInputStream()).readUTF()));
      } catch (IOException | InvalidPathException e) {
        deadline.pause("rank 0 to answer on " + describe(master), e);
      }
    }
  }

  /** Any program could be on the port, and the store will write to this file. */
  private static Path requireStore(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        || !file.getFileName().toString().startsWith(PREFIX)
        || !Files.isWritable(file)) {
      throw new IllegalStateException(
          "Cannot open rank 0's store, "
              + file
              + ". Run the ranks as one user, and give rank 0 a java.io.tmpdir that all can see.");
    }
    return file;
  }

  private static String describe(InetSocketAddress master) {
    return "port " + master.getPort() + " of " + master.getAddress().getHostAddress();
  }
}
