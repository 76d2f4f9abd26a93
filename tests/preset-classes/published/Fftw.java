import static org.bytedeco.fftw.global.fftw3.*;

import java.util.Locale;
import org.bytedeco.javacpp.*;

public class Fftw {
  public static void main(String[] args) {
    Loader.load(org.bytedeco.fftw.global.fftw3.class);
    DoublePointer signal = new DoublePointer(1, 0, 2, 0, 3, 0, 4, 0);
    DoublePointer spectrum = fftw_alloc_complex(4);
    fftw_plan plan = fftw_plan_dft_1d(4, signal, spectrum, FFTW_FORWARD, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    for (int i = 0; i < 8; i++) print(spectrum.get(i));
    fftw_free(spectrum);

    FloatPointer samples = new FloatPointer(1, 2, 3, 4);
    FloatPointer cosines = new FloatPointer(4);
    fftw_iodim dimension = new fftw_iodim().n(4).is(1).os(1);
    int[] kinds = {FFTW_REDFT10};
    fftwf_plan guru =
        fftwf_plan_guru_r2r(
            1, dimension, 0, null, samples, cosines, new IntPointer(kinds), FFTW_ESTIMATE);
    fftwf_execute(guru);
    fftwf_destroy_plan(guru);
    for (int i = 0; i < 4; i++) print(cosines.get(i));

    StringBuilder wisdom = new StringBuilder();
    fftw_export_wisdom(
        new fftw_write_char_func_do_not_use_me() {
          @Override
          public void call(byte letter, Pointer data) {
            wisdom.append((char) letter);
          }
        },
        null);
    BytePointer text = fftw_export_wisdom_to_string();
    System.out.println(text.getString().contentEquals(wisdom) + " " + fftw_version().getString());
    free(text);
  }

  static void print(double value) {
    System.out.printf(Locale.ROOT, "%.3f%n", value + 0.0);
  }
}
