import tinyxml2.XMLDocument;
import tinyxml2.XMLElement;
import tinyxml2.XMLPrinter;
import tinyxml2.global.tinyxml2.XMLError;

/** Parses, edits and prints a document with TinyXML-2. Run it with {@code ./dev demo}. */
public class Catalogue {
  private static final String XML =
      """
      <catalogue>
        <spice name="nutmeg" grams="40">Banda</spice>
        <spice name="clove" grams="0">Ternate</spice>
      </catalogue>
      """;

  public static void main(String[] args) {
    try (XMLDocument document = new XMLDocument();
        XMLPrinter printer = new XMLPrinter()) {
      if (document.Parse(XML) != XMLError.XML_SUCCESS) {
        throw new IllegalArgumentException(document.ErrorStr().getString());
      }
      XMLElement catalogue = document.RootElement();
      XMLElement spice = catalogue.FirstChildElement("spice");
      for (; spice != null; spice = spice.NextSiblingElement("spice")) {
        int grams = spice.IntAttribute("grams");
        System.out.printf(
            "%s from %s: %d g%n", spice.Attribute("name"), spice.GetText().getString(), grams);
        spice.SetAttribute("grams", grams + 25);
      }

      XMLElement pepper = catalogue.InsertNewChildElement("spice");
      pepper.SetAttribute("name", "pepper");
      pepper.SetText("Lampung & Bangka");

      document.Print(printer);
      System.out.print(printer.CStr().getString());
    }
  }
}
