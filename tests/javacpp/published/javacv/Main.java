import static org.bytedeco.ffmpeg.global.avcodec.*;
import static org.bytedeco.ffmpeg.global.avutil.*;
import static org.bytedeco.opencv.global.opencv_core.*;
import static org.bytedeco.opencv.global.opencv_imgproc.*;

import java.awt.image.BufferedImage;
import java.io.*;
import java.nio.ShortBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bytedeco.javacpp.PointerScope;
import org.bytedeco.javacpp.indexer.*;
import org.bytedeco.javacv.*;
import org.bytedeco.opencv.opencv_core.*;

/** JavaCV: a film is drawn with OpenCV, and written, read and filtered with FFmpeg. */
public class Main {
  static final OpenCVFrameConverter.ToMat MATS = new OpenCVFrameConverter.ToMat();

  /** It is lossless. In frame {@code i} a box is at {@code x = 4 * i}. */
  static byte[] record() throws Exception {
    ByteArrayOutputStream film = new ByteArrayOutputStream();
    try (FFmpegFrameRecorder recorder = new FFmpegFrameRecorder(film, 64, 48, 1)) {
      recorder.setFormat("matroska");
      recorder.setVideoCodec(AV_CODEC_ID_FFV1);
      recorder.setPixelFormat(AV_PIX_FMT_BGRA);
      recorder.setAudioCodec(AV_CODEC_ID_PCM_S16LE);
      recorder.setSampleRate(8000);
      recorder.setFrameRate(10);
      recorder.start();
      for (int i = 0; i < 10; i++) {
        Mat image = new Mat(48, 64, CV_8UC3, Scalar.BLACK);
        rectangle(image, new Rect(4 * i, 10, 8, 6), new Scalar(10, 20, 250, 0), FILLED, LINE_8, 0);
        recorder.record(MATS.convert(image));
        short[] sound = new short[800];
        java.util.Arrays.fill(sound, (short) i);
        recorder.recordSamples(8000, 1, ShortBuffer.wrap(sound));
      }
    }
    return film.toByteArray();
  }

  static void play(FFmpegFrameGrabber grabber) throws Exception {
    grabber.start();
    long sound = 0;
    for (Frame frame = grabber.grab(); frame != null; frame = grabber.grab()) {
      if (frame.samples != null) {
        for (ShortBuffer samples = (ShortBuffer) frame.samples[0]; samples.hasRemaining(); )
          sound += samples.get();
      } else {
        Mat image = MATS.convert(frame);
        try (PointerScope scope = new PointerScope()) {
          Mat grey = new Mat();
          cvtColor(image, grey, COLOR_BGR2GRAY);
          System.out.print(boundingRect(grey).x() + " ");
        }
      }
    }
    System.out.println("sound " + sound);
  }

  static void convert(Frame frame) throws Exception {
    BufferedImage picture = new Java2DFrameConverter().convert(frame);
    UByteRawIndexer direct = MATS.convert(frame).createIndexer();
    UByteBufferIndexer buffered = frame.createIndexer();
    UByteArrayIndexer copy = MATS.convert(frame.clone()).createIndexer(false);
    System.out.printf(
        "pixel %x %d %d %d%n",
        picture.getRGB(21, 11),
        direct.get(11, 21, 0),
        buffered.get(11, 21, 1),
        copy.get(11, 21, 2));
    IplImage old = new OpenCVFrameConverter.ToIplImage().convert(Java2DFrameUtils.toFrame(picture));
    System.out.println("sums " + cvSum(old).red() + " " + sumElems(MATS.convert(frame)).blue());

    try (FFmpegFrameFilter filter = new FFmpegFrameFilter("hflip,crop=28:24:36:0", 64, 48)) {
      filter.start();
      filter.push(frame);
      Frame filtered = filter.pull();
      UByteIndexer pixels = filtered.createIndexer();
      System.out.println(
          "filtered "
              + filtered.imageWidth
              + " "
              + pixels.get(11, 0, 0)
              + " "
              + filtered.imageHeight);
    }
  }

  public static void main(String[] args) throws Exception {
    av_log_set_level(AV_LOG_ERROR);
    FFmpegLogCallback.set();
    byte[] film = record();
    try (FFmpegFrameGrabber grabber = new FFmpegFrameGrabber(new ByteArrayInputStream(film))) {
      play(grabber);
    }
    Files.write(Path.of("film.mkv"), film);
    try (FFmpegFrameGrabber grabber = new FFmpegFrameGrabber("film.mkv")) {
      grabber.start();
      grabber.setVideoFrameNumber(5);
      convert(grabber.grabImage());
    }

    Mat square = new Mat(0f, 0, 1, 0, 1, 1, 0, 1).reshape(2);
    DoubleRawIndexer map =
        getPerspectiveTransform(square, multiply(square, 3).asMat()).createIndexer();
    System.out.println("scale " + Math.round(map.get(1, 1)));
  }
}
