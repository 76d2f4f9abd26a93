import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Classifies JSON rows with a TorchScript model. Usage: Scores MODEL INPUT OUTPUT */
public class Scores {
  private static final String INPUT = "id BIGINT, features ARRAY<FLOAT>";
  private static final String OUTPUT = "id BIGINT, label BIGINT, probability FLOAT";
  private static final int BATCH_SIZE = 256;

  public static void main(String[] args) throws IOException {
    try (SparkSession spark = SparkSession.builder().appName("Scores").getOrCreate()) {
      // The model's file travels. The loaded model is native, and could not.
      Broadcast<byte[]> model =
          JavaSparkContext.fromSparkContext(spark.sparkContext())
              .broadcast(Files.readAllBytes(Path.of(args[0])));
      score(spark.read().schema(INPUT).json(args[1]), model).write().json(args[2]);
    }
  }

  static Dataset<Row> score(Dataset<Row> input, Broadcast<byte[]> model) {
    MapPartitionsFunction<Row, Row> scorePartition =
        rows -> {
          Classifier classifier = Classifier.ofThisProcess(model);
          return Stream.iterate(nextBatch(rows), batch -> !batch.isEmpty(), last -> nextBatch(rows))
              .flatMap(batch -> scoreBatch(batch, classifier).stream())
              .iterator();
        };
    return input.mapPartitions(scorePartition, Encoders.row(StructType.fromDDL(OUTPUT)));
  }

  private static List<Row> nextBatch(Iterator<Row> rows) {
    List<Row> batch = new ArrayList<>();
    while (batch.size() < BATCH_SIZE && rows.hasNext()) {
      batch.add(rows.next());
    }
    return batch;
  }

  private static List<Row> scoreBatch(List<Row> batch, Classifier classifier) {
    List<Classifier.Answer> answers =
        classifier.classify(batch.stream().map(row -> row.<Float>getList(1)).toList());
    List<Row> scored = new ArrayList<>();
    for (int i = 0; i < batch.size(); i++) {
      Classifier.Answer answer = answers.get(i);
      scored.add(RowFactory.create(batch.get(i).get(0), answer.label(), answer.probability()));
    }
    return scored;
  }
}
