import static org.bytedeco.pytorch.global.torch.*;
import static support.Checks.show;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.bytedeco.pytorch.*;

/** Each kind of dataset goes through its loader. The examples are the numbers from zero. */
public class Datasets {
  private static final int SIZE = 5;

  private static final class Numbers extends JavaDataset {
    @Override
    public Example get(long index) {
      return example(index);
    }

    @Override
    public SizeTOptional size() {
      return new SizeTOptional(SIZE);
    }
  }

  private static final class Unlabelled extends JavaTensorDataset {
    @Override
    public TensorExample get(long index) {
      return new TensorExample(example(index).data());
    }

    @Override
    public SizeTOptional size() {
      return new SizeTOptional(SIZE);
    }
  }

  private static final class Endless extends JavaStreamDataset {
    private long next;

    @Override
    public ExampleVector get_batch(long count) {
      next += count;
      return examples(next - count, next);
    }

    @Override
    public SizeTOptional size() {
      return new SizeTOptional();
    }
  }

  private static final class Cursor extends JavaStatefulDataset {
    private long next;

    @Override
    public ExampleVectorOptional get_batch(long count) {
      long first = next;
      next = Math.min(SIZE, next + count);
      return first == next
          ? new ExampleVectorOptional()
          : new ExampleVectorOptional(examples(first, next));
    }

    @Override
    public SizeTOptional size() {
      return new SizeTOptional(SIZE);
    }

    @Override
    public void reset() {
      next = 0;
    }
  }

  private static final class Pairs extends ChunkDataReader {
    @Override
    public ExampleVector read_chunk(long index) {
      return examples(2 * index, 2 * index + 2);
    }

    @Override
    public long chunk_count() {
      return 3;
    }

    @Override
    public void reset() {}
  }

  public static void main(String[] args) throws IOException {
    indexed();
    unlabelled();
    streams();
    chunks();
    digits();
  }

  private static void indexed() {
    DataLoaderOptions options = new DataLoaderOptions(2);
    options.drop_last().put(true);
    try (Numbers numbers = new Numbers();
        var inOrder = new JavaSequentialDataLoader(numbers, new SequentialSampler(SIZE), options);
        var shared =
            new JavaDistributedRandomDataLoader(
                numbers,
                new DistributedRandomSampler(SIZE, 2, 1, true),
                new DataLoaderOptions(SIZE))) {
      show("in order", batches(inOrder.begin(), inOrder.end()));
      show("one of two ranks gets", shared.begin().access().size());
    }
  }

  private static void unlabelled() {
    List<String> batches = new ArrayList<>();
    try (Unlabelled numbers = new Unlabelled();
        var loader =
            new JavaSequentialTensorDataLoader(
                numbers, new SequentialSampler(SIZE), new DataLoaderOptions(3))) {
      for (var it = loader.begin(); it.notEquals(loader.end()); it.increment()) {
        batches.add(Text.of(new TensorExampleStack().apply_batch(it.access()).data()));
      }
    }
    show("unlabelled", batches);
  }

  private static void streams() {
    try (Endless endless = new Endless();
        var loader =
            new JavaStreamDataLoader(endless, new StreamSampler(3), new DataLoaderOptions(2))) {
      show("stream", batches(loader.begin(), loader.end()));
      show("goes on", batches(loader.begin(), loader.end()));
    }
    try (Cursor cursor = new Cursor();
        var loader = new JavaStatefulDataLoader(cursor, new DataLoaderOptions(2))) {
      show("stateful", batches(loader.begin(), loader.end()));
      show("starts again", batches(loader.begin(), loader.end()));
    }
  }

  private static void chunks() {
    TensorVector batches = new TensorVector();
    try (Pairs reader = new Pairs();
        var chunks =
            new ChunkDataset(
                reader, new RandomSampler(0), new RandomSampler(0), new ChunkDatasetOptions(1, 4));
        var shared = new ChunkSharedBatchDataset(chunks);
        var loader =
            new ChunkRandomDataLoader(shared.map(new ExampleStack()), new DataLoaderOptions(4))) {
      for (var it = loader.begin(); it.notEquals(loader.end()); it.increment()) {
        batches.push_back(it.access().data());
      }
    }
    show("chunks", batches.size() + " batches of " + Text.of(cat(batches).msort()));
  }

  /** libtorch reads MNIST's own files, and insists on their sizes. */
  private static void digits() throws IOException {
    int count = 10_000;
    ByteBuffer images =
        ByteBuffer.allocate(16 + count * 28 * 28).putInt(2051).putInt(count).putInt(28).putInt(28);
    ByteBuffer labels = ByteBuffer.allocate(8 + count).putInt(2049).putInt(count);
    Files.write(Path.of("t10k-images-idx3-ubyte"), images.put((byte) 255).array());
    Files.write(Path.of("t10k-labels-idx1-ubyte"), labels.put((byte) 7).array());
    MNISTMapDataset digits = new MNIST(".", MNIST.Mode.kTest.value).map(new ExampleStack());
    try (var loader =
        new MNISTRandomDataLoader(digits, new RandomSampler(count), new DataLoaderOptions(count))) {
      ExampleIterator it = loader.begin();
      Example batch = it.access();
      show(
          "MNIST",
          batch.data().size(0)
              + " "
              + Text.of(batch.data().sum())
              + " "
              + Text.of(batch.target().sum()));
    }
  }

  private static List<String> batches(ExampleVectorIterator it, ExampleVectorIterator end) {
    List<String> batches = new ArrayList<>();
    for (; it.notEquals(end); it.increment()) {
      batches.add(Text.of(new ExampleStack().apply_batch(it.access()).data()));
    }
    return batches;
  }

  private static Example example(long number) {
    return new Example(Inputs.longs(number), Inputs.longs(-number));
  }

  private static ExampleVector examples(long first, long end) {
    return new ExampleVector(
        LongStream.range(first, end).mapToObj(Datasets::example).toArray(Example[]::new));
  }
}
