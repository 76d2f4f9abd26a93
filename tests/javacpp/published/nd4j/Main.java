import java.io.*;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.bytedeco.javacpp.Pointer;
import org.nd4j.autodiff.samediff.SDVariable;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.memory.MemoryWorkspace;
import org.nd4j.linalg.api.memory.conf.WorkspaceConfiguration;
import org.nd4j.linalg.api.memory.enums.LearningPolicy;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.inverse.InvertMatrix;
import org.nd4j.linalg.ops.transforms.Transforms;
import org.nd4j.serde.binary.BinarySerde;

/** ND4J, which JavaCPP 1.5.7 built. It casts, moves and frees pointers in ways of its own. */
public class Main {
  static void print(String what, INDArray array) {
    double[] values = array.castTo(DataType.DOUBLE).dup('c').data().asDouble();
    System.out.println(
        what
            + " "
            + Arrays.toString(
                Arrays.stream(values).map(x -> Math.rint(x * 1000) / 1000).toArray()));
  }

  public static void main(String[] args) throws Exception {
    INDArray square = Nd4j.createFromArray(new float[][] {{1, 2}, {3, 4}});
    print("product", square.mmul(square));
    print("inverse", InvertMatrix.invert(square.dup(), false));
    print("softmax", Transforms.softmax(square));
    INDArray grid = Nd4j.arange(12).reshape(3, 4);
    INDArray view = grid.get(NDArrayIndex.interval(1, 3), NDArrayIndex.interval(0, 2, 4));
    view.addi(100);
    print("view", grid);
    print("sums", grid.transpose().sum(1));
    print("joined", Nd4j.concat(0, view, square));
    print("sorted", Nd4j.sort(Nd4j.createFromArray(3.0, 1, 2), true));
    print("empty", Nd4j.scalar(Nd4j.empty(DataType.FLOAT).length()));
    System.out.println(Nd4j.create("one", "three").getString(1));

    for (String name :
        "DOUBLE FLOAT HALF BFLOAT16 LONG INT SHORT BYTE UBYTE UINT16 UINT32 UINT64 BOOL"
            .split(" ")) {
      INDArray typed = Nd4j.createFromArray(5L, 6L, 0L).castTo(DataType.valueOf(name));
      typed.putScalar(0, 1);
      System.out.print(typed.data().getLong(1) + " " + typed.dup().getDouble(0) + " ");
    }
    System.out.println();

    save(square);
    differentiate();
    useWorkspaces();
    double sum =
        IntStream.range(0, 400)
            .parallel()
            .mapToDouble(i -> Nd4j.ones(100, 100).muli(i).meanNumber().doubleValue())
            .sum();
    System.out.println("threads " + Math.round(sum));
    try (INDArray closed = Nd4j.ones(1000)) {
      print("closed", closed.sum());
    }
    dropMany();
  }

  static void save(INDArray array) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Nd4j.write(array, new DataOutputStream(bytes));
    print("stream", Nd4j.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))));
    print("buffer", BinarySerde.toArray(BinarySerde.toByteBuffer(array)));
    print("npy", Nd4j.createNpyFromByteArray(Nd4j.toNpyByteArray(array)));
    File file = new File("array.npy");
    Nd4j.writeAsNumpy(array, file);
    print("npy file", Nd4j.createFromNpyFile(file));
  }

  static void differentiate() {
    SameDiff graph = SameDiff.create();
    SDVariable weights = graph.var("w", Nd4j.createFromArray(new double[][] {{1}, {2}}));
    SDVariable error = graph.placeHolder("x", DataType.DOUBLE, -1, 2).mmul(weights).sub(1);
    error.mul(error).sum("loss").markAsLoss();
    INDArray input = Nd4j.createFromArray(new double[][] {{1, 2}, {3, 4}});
    // It prints each step.
    PrintStream out = System.out;
    System.setOut(System.err);
    INDArray gradient = graph.calculateGradients(Map.of("x", input), "w").get("w");
    System.setOut(out);
    print("gradient", gradient);
  }

  /** The first rounds spill out of the workspace, which then grows. */
  static void useWorkspaces() {
    WorkspaceConfiguration growing =
        WorkspaceConfiguration.builder()
            .initialSize(1024)
            .policyLearning(LearningPolicy.FIRST_LOOP)
            .build();
    INDArray last = null;
    for (int round = 1; round <= 5; round++) {
      try (MemoryWorkspace workspace =
          Nd4j.getWorkspaceManager().getAndActivateWorkspace(growing, "rounds")) {
        last = Nd4j.ones(50, 50).mul(round).mmul(Nd4j.ones(50, 2)).getRow(7).detach();
      }
    }
    print("workspace", last);
    Nd4j.getWorkspaceManager().destroyAllWorkspacesForCurrentThread();
  }

  static void dropMany() {
    long most = 0;
    for (int i = 0; i < 400; i++) {
      Nd4j.ones(DataType.FLOAT, 2_000_000);
      most = Math.max(most, Pointer.physicalBytes());
      if (i % 20 == 0) System.gc();
    }
    System.out.println("3 GB in less than 2 " + (most < 2L << 30));
  }
}
