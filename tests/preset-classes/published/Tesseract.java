import static org.bytedeco.leptonica.global.leptonica.*;
import static org.bytedeco.tesseract.global.tesseract.*;

import org.bytedeco.javacpp.*;
import org.bytedeco.leptonica.*;
import org.bytedeco.tesseract.*;

public class Tesseract {
  public static void main(String[] args) {
    Loader.load(org.bytedeco.tesseract.global.tesseract.class);
    PIX page = pixCreate(500, 90, 8);
    pixSetAll(page);
    L_BMF font = bmfCreate((String) null, 20);
    pixSetTextline(page, font, "Cloves and nutmeg", 0, 20, 60, (int[]) null, null);

    TessBaseAPI api = new TessBaseAPI();
    System.out.println(
        TessBaseAPI.Version().getString() + " " + api.Init(System.getProperty("tessdata"), "eng"));
    api.SetPageSegMode(PSM_SINGLE_LINE);
    System.out.println(TessBaseAPISetVariable(api, "user_defined_dpi", "300"));
    api.SetImage(page);
    BytePointer text = api.GetUTF8Text();
    System.out.println(text.getString().strip());
    TessDeleteText(text);

    ResultIterator words = api.GetIterator();
    do {
      int[] left = {0}, top = {0}, right = {0}, bottom = {0};
      words.BoundingBox(RIL_WORD, left, top, right, bottom);
      System.out.println(words.GetUTF8Text(RIL_WORD).getString() + " " + left[0] + " " + right[0]);
    } while (words.Next(RIL_WORD));

    PIX binary = api.GetThresholdedImage();
    StringVector languages = new StringVector();
    api.GetLoadedLanguagesAsVector(languages);
    System.out.println(pixGetWidth(binary) + " " + binary.d() + " " + languages.get(0).getString());
    pixDestroy(binary);
    api.End();
    bmfDestroy(font);
    pixDestroy(page);
  }
}
