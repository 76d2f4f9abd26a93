/** {@link TensorLoop} with 24 GB of tensors. */
public class LongTensorLoop {
  public static void main(String[] args) throws Exception {
    TensorLoop.onEachCollector(6144);
  }
}
