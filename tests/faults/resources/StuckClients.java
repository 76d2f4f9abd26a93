import demo.Client;
import demo.Image;
import demo.Token;
import demo.global.api;

/** Twenty destructors wait, while 2 GB of other objects are dropped. */
final class StuckClients {
  public static void main(String[] args) throws Exception {
    for (int i = 0; i < 20; i++) new Client(new Token());
    Figures.collectUntil(() -> api.stoppingClients() == 20);
    for (int i = 0; i < 512; i++) new Image();
    Figures.printPeak();
    System.out.println("kept " + api.liveTokens());
    api.letClientsStop();
    Figures.collectUntil(() -> api.liveTokens() == 0);
  }
}
