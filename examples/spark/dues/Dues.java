import com.example.tariff.Tariff;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** Prices a file of manifests, one a line, with a C++ library. Usage: Dues RATES FILE */
public class Dues {
  public static void main(String[] args) {
    try (JavaSparkContext spark = new JavaSparkContext(new SparkConf().setAppName("Dues"))) {
      JavaRDD<Long> dues = price(spark.textFile(args[1], 8), args[0]);
      System.out.println("The harbour is owed " + dues.fold(0L, Long::sum));
    }
  }

  static JavaRDD<Long> price(JavaRDD<String> manifests, String rates) {
    // The lambda captures the text of the rates. A Tariff could not leave the driver.
    return manifests.mapPartitions(
        partition -> {
          try (Tariff tariff = new Tariff(rates)) {
            // A lazy iterator would use the tariff after it is closed.
            List<Long> dues = new ArrayList<>();
            partition.forEachRemaining(manifest -> dues.add(tariff.dues(manifest)));
            return dues.iterator();
          }
        });
  }
}
