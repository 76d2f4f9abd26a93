import static yaml.global.yaml.*;

import yaml.*;

public class Main {
  public static void main(String[] args) {
    Node document =
        Load("ship: Duyfken\ncargo: [nutmeg, mace]\ncrew: {captain: Janszoon}\nyear: 0");
    System.out.println(document.Type() + " of " + document.size());
    for (iterator_value item : document) {
      NodePair entry = item.asNodePair();
      System.out.println(entry.first().Scalar().getString() + " is a " + entry.second().Type());
      if (entry.second().IsSequence()) {
        entry.second().push_back(Load("cloves"));
      } else if (entry.first().Scalar().getString().equals("year")) {
        entry.second().put(Load("1606"));
      }
    }

    String text = Dump(document).getString();
    System.out.println(text);
    System.out.println("round trip " + Dump(Load(text)).getString().equals(text));

    try (Emitter out = new Emitter()) {
      shiftLeft(shiftLeft(out, EMITTER_MANIP.Flow), EMITTER_MANIP.BeginSeq);
      shiftLeft(shiftLeft(shiftLeft(out, "a: b"), 2.5), EMITTER_MANIP.EndSeq);
      System.out.println(out.c_str().getString());
    }
    try {
      Load("cargo: [nutmeg");
    } catch (RuntimeException e) {
      System.out.println(e.getMessage());
    }
  }
}
