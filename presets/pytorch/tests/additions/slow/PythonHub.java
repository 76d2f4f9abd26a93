import static support.Checks.show;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The hub example and Python's huggingface_hub each use what the other has downloaded. */
public class PythonHub {
  public static void main(String[] args) throws IOException, InterruptedException {
    Python python = new Python(args[0], "python_hub.py");
    try (HubCache hub = new HubCache()) {
      Map<String, String> online =
          Map.of("HF_HOME", "java", "HF_ENDPOINT", hub.endpoint(), "HF_TOKEN", "open");
      Hub.folder(new HubSettings(online), HubCache.MODEL, HubCache.FILES);
      python.run(hub.endpoint(), HubCache.MODEL);
      Map<String, String> offline =
          Map.of("HF_HOME", "python", "HF_ENDPOINT", hub.endpoint(), "HF_HUB_OFFLINE", "1");
      Path folder = Hub.folder(new HubSettings(offline), HubCache.MODEL, HubCache.FILES);
      for (String file : HubCache.FILES) {
        show("Java finds", Files.readString(folder.resolve(file)));
      }
    }
  }
}
