import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The SavedModel that model/write_model.py wrote, with its inputs and Python's outputs. */
record Reviews(Path folder, String[] texts, float[] extras, float[] scores, String[] verdicts) {
  static Reviews under(String tests) throws IOException {
    List<String> rows = Files.readAllLines(Path.of(tests, "model", "outputs.tsv"));
    int count = rows.size();
    Reviews reviews =
        new Reviews(
            Path.of(tests, "model", "reviews"),
            new String[count],
            new float[2 * count],
            new float[count],
            new String[count]);
    for (int i = 0; i < count; i++) {
      String[] cells = rows.get(i).split("\t");
      reviews.texts[i] = cells[0];
      reviews.extras[2 * i] = Float.parseFloat(cells[1]);
      reviews.extras[2 * i + 1] = Float.parseFloat(cells[2]);
      reviews.scores[i] = Float.parseFloat(cells[3]);
      reviews.verdicts[i] = cells[4];
    }
    return reviews;
  }

  /** Counts the rows that are Python's. The last bits of a score depend on the processor. */
  int agreeing(float[] givenScores, String[] givenVerdicts) {
    int count = 0;
    for (int i = 0; i < scores.length; i++) {
      if (Math.abs(givenScores[i] - scores[i]) < 1e-6 && givenVerdicts[i].equals(verdicts[i]))
        count++;
    }
    return count;
  }
}
