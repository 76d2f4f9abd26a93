import org.bytedeco.pytorch.*;

/** Noisy images, each with one bright row that gives its class. */
class Stripes extends JavaDataset {
  static final int SIZE = 48;

  static Tensor image(int index) {
    float[] pixels = Inputs.waveValues(index, 36);
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = pixels[i] / 2 + (i / 6 == 2 * (index % 3) ? 1 : 0);
    }
    return Tensor.create(pixels, 1, 6, 6);
  }

  @Override
  public Example get(long index) {
    return new Example(image((int) index), Inputs.longs(index % 3).squeeze());
  }

  @Override
  public SizeTOptional size() {
    return new SizeTOptional(SIZE);
  }
}
