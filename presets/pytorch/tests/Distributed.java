import static org.bytedeco.pytorch.global.torch.*;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.bytedeco.javacpp.chrono.Milliseconds;
import org.bytedeco.pytorch.*;

/** Two ranks, each on a thread, meet through a store and exchange tensors with Gloo. */
public class Distributed {
  private static final int RANKS = 2;

  public static void main(String[] args) throws Exception {
    // Gloo reports its connections on standard output, in any order, so that goes aside meanwhile.
    int output = Libc.call("dup", 1);
    Libc.call("dup2", 2, 1);
    String overFile = meet(rank -> new FileStore("store", RANKS));
    LoopbackSocket socket = LoopbackSocket.open();
    String overTcp = meet(rank -> tcpStore(socket, rank == 0));
    Libc.call("dup2", output, 1);
    System.out.print("FileStore\n" + overFile + "TCPStore\n" + overTcp);
  }

  private static Store tcpStore(LoopbackSocket socket, boolean isServer) {
    TCPStoreOptions options = new TCPStoreOptions().port(socket.port()).isServer(isServer);
    if (isServer) {
      options.masterListenFd(new IntOptional(socket.descriptor()));
    }
    return new TCPStore("127.0.0.1", options);
  }

  private static String meet(IntFunction<Store> stores) throws Exception {
    CyclicBarrier finished = new CyclicBarrier(RANKS);
    List<Callable<String>> ranks =
        List.of(() -> rank(0, stores, finished), () -> rank(1, stores, finished));
    StringBuilder reports = new StringBuilder();
    try (ExecutorService threads = Executors.newFixedThreadPool(RANKS)) {
      for (Future<String> rank : threads.invokeAll(ranks)) {
        reports.append(rank.get()).append('\n');
      }
    }
    return reports.toString();
  }

  private static String rank(int rank, IntFunction<Store> stores, CyclicBarrier finished)
      throws Exception {
    ProcessGroupGloo.Options options = ProcessGroupGloo.Options.create();
    options.devices().push_back(ProcessGroupGloo.createDeviceForHostname("127.0.0.1"));
    options.timeout(new Milliseconds(120_000));
    try (Store store = stores.apply(rank);
        ProcessGroupGloo group = new ProcessGroupGloo(store, rank, RANKS, options)) {
      store.set("name" + rank, "rank " + rank);
      String report =
          "  "
              + group.getRank()
              + " of "
              + group.getSize()
              + " met "
              + store.get_to_str("name" + (1 - rank));
      System.gc();
      report += collectives(group, rank);
      report +=
          ", a key that nobody sets: "
              + Failures.outcome(
                  "timeout", () -> store._wait(new StringVector("never"), new Milliseconds(50)));
      // Rank 0 may hold the server, so it outlasts the other's last call.
      finished.await(2, TimeUnit.MINUTES);
      return report;
    }
  }

  private static String collectives(ProcessGroupGloo group, int rank) {
    Tensor sum = Tensor.create(1f + rank, 10f);
    group
        .allreduce(
            new TensorVector(sum),
            new AllreduceOptions().reduceOp(new ReduceOp(ReduceOp.RedOpType.SUM)))
        ._wait();
    Tensor most = Tensor.create(1f + rank, 10f - rank);
    group
        .allreduce(
            new TensorVector(most),
            new AllreduceOptions().reduceOp(new ReduceOp(ReduceOp.RedOpType.MAX)))
        ._wait();
    Tensor shared = Tensor.create(5f * rank, 6f * rank);
    group.broadcast(new TensorVector(shared), new BroadcastOptions().rootRank(1))._wait();
    TensorVector letter = new TensorVector(rank == 0 ? Tensor.create(7f, 8f) : zeros(2));
    (rank == 0 ? group.send(letter, 1, 0) : group.recv(letter, 0, 0))._wait();
    group.barrier()._wait();
    return ": sum "
        + Text.of(sum)
        + " most "
        + Text.of(most)
        + " broadcast "
        + Text.of(shared)
        + " sent "
        + Text.of(letter.get(0));
  }
}
