import static org.bytedeco.opencv.global.opencv_core.*;
import static org.bytedeco.opencv.global.opencv_imgcodecs.*;
import static org.bytedeco.opencv.global.opencv_imgproc.*;

import java.io.File;
import java.nio.file.Files;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.javacpp.indexer.UByteIndexer;
import org.bytedeco.opencv.opencv_core.*;
import org.bytedeco.opencv.opencv_imgproc.CLAHE;

/** OpenCV: several libraries that inherit one another, adapters, and files from its jar. */
public class Images {
  public static void main(String[] args) throws Exception {
    Mat image = new Mat(20, 30, CV_8UC1, new Scalar(0.0));
    rectangle(image, new Rect(5, 4, 10, 6), new Scalar(255.0), FILLED, LINE_8, 0);
    UByteIndexer pixels = image.createIndexer();
    System.out.println(
        "drawn " + countNonZero(image) + " " + pixels.get(4, 5) + " " + pixels.get(3, 5));

    MatVector contours = new MatVector();
    findContours(image, contours, RETR_EXTERNAL, CHAIN_APPROX_SIMPLE);
    System.out.println("contours " + contours.size() + " " + boundingRect(contours.get(0)).width());

    // C++ grows this vector, so JNI code gives the pointer new memory.
    BytePointer png = new BytePointer(1);
    imencode(".png", image, png);
    Mat decoded = imdecode(new Mat(png), IMREAD_GRAYSCALE);
    System.out.println("encoded " + (char) png.get(1) + " " + norm(image, decoded));

    try (CLAHE shared = createCLAHE(3.0, new Size(2, 2))) {
      System.out.println("shared pointer " + shared.getClipLimit());
    }
    System.out.println("string " + getVersionString().getString().trim());
    System.out.println(
        "layout " + Loader.sizeof(Point3f.class) + " " + Loader.offsetof(IplROI.class, "width"));
    Point points = new Point(3);
    points.position(2).x(9);
    System.out.println("array " + points.getPointer(0).position(2).x() + " " + points.capacity());
    points.getPointer(-1).y(7);
    System.out.println("elements " + points.position(1).y() + " " + points.sizeof());
    Rect box = new Rect(1, 2, 3, 4);
    System.out.println("fields as numbers " + box.get(3) + " " + box.asBuffer().get(2));

    try {
      cvtColor(image, new Mat(), COLOR_BGR2GRAY);
    } catch (RuntimeException e) {
      System.out.println("exception " + e.getMessage().contains("Invalid number of channels"));
    }

    // JNI code points this elsewhere, without a word to the runtime.
    BytePointer data = new BytePointer(8);
    cvGetRawData(cvMat(image), data, null, null);
    System.out.println(
        "redirected " + (data.address() == image.data().address()) + " " + data.get(4 * 30 + 5));

    System.out.println("virtual machine " + !Loader.getJavaVM().isNull());
    overrideAVirtual();
    useFilesOfTheJar();
  }

  static void overrideAVirtual() {
    DownhillSolver solver = DownhillSolver.create();
    MinProblemSolver.Function parabola =
        new MinProblemSolver.Function() {
          @Override
          public int getDims() {
            return 2;
          }

          @Override
          public double calc(org.bytedeco.javacpp.DoublePointer x) {
            return Math.pow(x.get(0) - 3, 2) + Math.pow(x.get(1) + 1, 2);
          }
        };
    solver.setFunction(parabola);
    solver.setInitStep(new Mat(1, 2, CV_64F, new Scalar(0.5)));
    Mat x = new Mat(1, 2, CV_64F, new Scalar(0.0));
    solver.minimize(x);
    System.out.println(
        "virtual " + Math.round(x.createIndexer().getDouble(0, 0)) + " " + parabola.getDims());
  }

  static void useFilesOfTheJar() throws Exception {
    String share = "/org/bytedeco/opencv/" + Loader.getPlatform() + "/share/opencv4/";
    File cascades = Loader.cacheResource(share + "lbpcascades/");
    File face = new File(cascades, "lbpcascade_frontalface.xml");
    System.out.println(
        "folder "
            + cascades.list().length
            + " "
            + new FileStorage(face.getPath(), FileStorage.READ).isOpened());
    String name = Loader.getPlatform() + "/share/opencv4/lbpcascades/" + face.getName();
    System.out.println("file " + Loader.cacheResource(Mat.class, name).equals(face));
    File copy = Loader.extractResource(Mat.class, name, new File("."), "face", ".xml");
    System.out.println(
        "copy "
            + copy.getName().matches("face.+\\.xml")
            + " "
            + Files.mismatch(copy.toPath(), face.toPath()));
    System.out.println("absent " + Loader.cacheResource(share + "nothing"));

    String program = Loader.load(org.bytedeco.opencv.opencv_version.class);
    ProcessBuilder builder = new ProcessBuilder(program).redirectErrorStream(true);
    // This one does not look in its own folder by itself.
    builder.environment().put("LD_LIBRARY_PATH", new File(program).getParent());
    Process process = builder.start();
    System.out.println("program " + process.inputReader().readLine() + " " + process.waitFor());
  }
}
