package org.sunda.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** {@code report.html} in a headless Firefox that has no network. */
@Execution(ExecutionMode.CONCURRENT)
final class ReportPageTest {
  private static final Path CASE = Command.ROOT.resolve("tests/report");

  @Test
  void showsAndSearchesTheReport(@TempDir Path folder) throws Exception {
    Path output = Binding.of(CASE, folder.resolve("out")).output();
    // Away from the output, since it must need no other file.
    Project visit = new Project(folder.resolve("visit"));
    String script = "<script>" + Files.readString(CASE.resolve("visit.js")) + "</script>";
    Path page = visit.write("page.html", Files.readString(output.resolve("report.html")) + script);
    visit.write(
        "profile/user.js",
        """
        user_pref("browser.dom.window.dump.enabled", true);
        user_pref("network.dns.disabled", true);
        user_pref("network.proxy.type", 0);
        """);

    Path browser = browserEnvironment();
    String log =
        new Command(visit.folder(), browser.resolve("bin/firefox"))
            // The package does not look for GTK in its own environment.
            .setting("LD_LIBRARY_PATH", browser.resolve("lib"))
            .setting("HOME", visit.folder())
            .with("--headless", "--offline", "--no-remote", "--profile", "profile")
            .with("--screenshot", folder.resolve("page.png"), page.toUri())
            .run()
            .succeeded()
            .out();
    String seen =
        log.lines()
            .filter(line -> line.startsWith("seen "))
            .map(line -> line.substring("seen ".length()) + "\n")
            .collect(Collectors.joining());
    assertEquals(Files.readString(CASE.resolve("seen.txt")), seen, log);
  }

  private static Path browserEnvironment() throws Exception {
    String script = "root=$PWD && source scripts/environment.sh && environment browser";
    String prefix = new Command(Command.ROOT, "bash").with("-c", script).run().succeeded().out();
    return Path.of(prefix.strip());
  }
}
