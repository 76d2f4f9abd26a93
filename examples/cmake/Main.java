import com.example.harbour.Harbour;

void main() {
  try (Harbour harbour = new Harbour()) {
    harbour.unload(4);
    System.out.println(harbour.name().getString() + " is owed " + harbour.dues());
  }
}
