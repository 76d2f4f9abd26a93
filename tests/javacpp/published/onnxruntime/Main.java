import static org.bytedeco.onnxruntime.global.onnxruntime.*;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.bytedeco.javacpp.*;
import org.bytedeco.onnxruntime.*;

/** ONNX Runtime, through its C++ API and through its own Java API, which JavaCPP's jar has too. */
public class Main {
  /** Each part is text or bytes. */
  static byte[] join(Object... parts) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (Object part : parts)
      all.writeBytes(part instanceof String text ? text.getBytes() : (byte[]) part);
    return all.toByteArray();
  }

  /** Returns a field of a protocol buffer, of fewer than 128 bytes. */
  static byte[] field(int number, Object... parts) {
    byte[] body = join(parts);
    return join(new byte[] {(byte) (number << 3 | 2), (byte) body.length}, body);
  }

  static byte[] number(int field, int value) {
    return new byte[] {(byte) (field << 3), (byte) value};
  }

  /** Returns a model of {@code y = relu(x * w)}, where all three are 2 by 2. */
  static byte[] model() {
    ByteBuffer weights = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    weights.asFloatBuffer().put(new float[] {1, -2, 3, 1});
    byte[] two = field(1, number(1, 2));
    byte[] type = field(2, field(1, number(1, 1), field(2, two, two)));
    byte[] graph =
        field(
            7,
            field(1, field(1, "x"), field(1, "w"), field(2, "p"), field(4, "MatMul")),
            field(1, field(1, "p"), field(2, "y"), field(4, "Relu")),
            field(2, "layer"),
            field(
                5,
                number(1, 2),
                number(1, 2),
                number(2, 1),
                field(8, "w"),
                field(9, weights.array())),
            field(11, field(1, "x"), type),
            field(12, field(1, "y"), type));
    return join(number(1, 8), graph, field(8, number(2, 13)));
  }

  public static void main(String[] args) throws Exception {
    AtomicInteger messages = new AtomicInteger();
    OrtLoggingFunction log =
        new OrtLoggingFunction() {
          @Override
          public void call(
              Pointer data,
              int severity,
              BytePointer category,
              BytePointer id,
              BytePointer place,
              BytePointer message) {
            if (!message.getString().isEmpty()) messages.incrementAndGet();
          }
        };
    byte[] model = model();
    try (PointerScope scope = new PointerScope()) {
      Env env = new Env(ORT_LOGGING_LEVEL_INFO, "test", log, null);
      SessionOptions options = new SessionOptions();
      options.SetIntraOpNumThreads(2);
      Session session = new Session(env, new BytePointer(model), model.length, options);
      System.out.println("inputs " + session.GetInputNames().get(0).getString());
      MemoryInfo memory = MemoryInfo.CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
      Value x =
          Value.CreateTensorFloat(
              memory.asOrtMemoryInfo(), new FloatPointer(1, 2, 3, 7), 4, new LongPointer(2, 2), 2);
      ValueVector results =
          session.Run(
              new RunOptions(), new PointerPointer<>("x"), x, 1, new PointerPointer<>("y"), 1);
      Value result = results.get(0);
      float[] y = new float[4];
      result.GetTensorMutableDataFloat().get(y);
      System.out.println(
          "C++ "
              + Arrays.toString(y)
              + " "
              + Arrays.toString(result.GetTensorTypeAndShapeInfo().GetShape().get()));
      try {
        session.Run(
            new RunOptions(), new PointerPointer<>("z"), x, 1, new PointerPointer<>("y"), 1);
      } catch (RuntimeException e) {
        System.out.println(e.getMessage());
      }
    }
    System.out.println("logged " + (messages.get() > 0));
    log.close();

    OrtEnvironment env = OrtEnvironment.getEnvironment();
    try (var session = env.createSession(model);
        var x = OnnxTensor.createTensor(env, new float[][] {{1, 2}, {3, 7}});
        var results = session.run(Map.of("x", x))) {
      System.out.println("Java " + Arrays.deepToString((float[][]) results.get(0).getValue()));
    }
  }
}
