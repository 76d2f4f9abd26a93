package harbour.helper;

import harbour.Box;

public class port extends harbour.presets.port {
  public static Box emptyBox() {
    return new Box(0);
  }
}
