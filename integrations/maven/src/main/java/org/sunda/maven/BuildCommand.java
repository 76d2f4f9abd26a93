package org.sunda.maven;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/** Runs a pom's {@code buildCommand}, which usually builds the C++ library that is then bound. */
record BuildCommand(List<String> words, File directory, JavacppSettings settings, Log log) {
  /** {@code buildResource} is unpacked from the class path into {@code scratch}. */
  void run(List<Path> classPath, Path scratch)
      throws IOException, InterruptedException, MojoFailureException {
    ProcessBuilder builder = new ProcessBuilder(words).directory(directory);
    Map<String, String> environment = builder.environment();
    settings
        .properties()
        .forEach(
            (key, value) -> environment.put(key.toUpperCase(Locale.ROOT).replace('.', '_'), value));
    List<String> folders = new ArrayList<>(settings.list("platform.buildpath"));
    for (String resource : settings.list("platform.buildresource")) {
      Path folder = scratch.resolve(Integer.toString(folders.size()));
      if (unpack(resource.replaceFirst("^/+", ""), classPath, folder)) {
        folders.add(folder.toString());
      }
    }
    if (!folders.isEmpty()) {
      environment.put("BUILD_PATH", String.join(File.pathSeparator, folders));
      environment.put("BUILD_PATH_SEPARATOR", File.pathSeparator);
    }
    environment.putAll(settings.environment());
    log.info(String.join(" ", words));
    await(builder.redirectErrorStream(true));
  }

  private void await(ProcessBuilder builder)
      throws IOException, InterruptedException, MojoFailureException {
    Process process;
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new MojoFailureException(e.getMessage() + ". Correct buildCommand.", e);
    }
    try (BufferedReader reader = process.inputReader()) {
      process.getOutputStream().close();
      reader.lines().forEach(log::info);
      if (process.waitFor() != 0) {
        throw new MojoFailureException("buildCommand ended with status " + process.exitValue());
      }
    } finally {
      process.destroy();
    }
  }

  /** Merges a folder from every entry that has it, and returns whether any does. */
  private static boolean unpack(String resource, List<Path> classPath, Path folder)
      throws IOException {
    Set<String> names = new HashSet<>();
    for (Path entry : classPath) {
      Folders.read(
          entry,
          root -> {
            for (String name : Folders.namesUnder(root.resolve(resource))) {
              if (names.add(name)) {
                Folders.copyIfChanged(root.resolve(resource).resolve(name), folder.resolve(name));
                folder.resolve(name).toFile().setExecutable(true);
              }
            }
            return null;
          });
    }
    Folders.keepOnly(folder, names);
    for (String name : names) {
      // A jar has a library only under its name with a version, and a linker looks for the other.
      String plain = name.replaceFirst("\\.so(\\.\\d+)+$", ".so");
      if (!Files.exists(folder.resolve(plain))) {
        Files.createSymbolicLink(folder.resolve(plain), Path.of(name).getFileName());
      }
    }
    return !names.isEmpty();
  }
}
