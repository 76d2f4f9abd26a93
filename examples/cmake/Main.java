import com.example.harbour.Harbour;

public class Main {
  public static void main(String[] args) {
    try (Harbour harbour = new Harbour()) {
      harbour.unload(4);
      System.out.println(harbour.name().getString() + " is owed " + harbour.dues());
    }
  }
}
