import static org.junit.jupiter.api.Assertions.assertEquals;

import com.example.ship.Hold;
import org.junit.jupiter.api.Test;

class HoldTest {
  @Test
  void weighsItsCargo() {
    try (Hold hold = new Hold()) {
      hold.load(3);
      assertEquals(150, hold.kilos());
    }
  }
}
