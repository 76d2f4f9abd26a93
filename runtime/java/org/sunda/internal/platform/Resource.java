package org.sunda.internal.platform;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.security.CodeSource;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Something to unpack: the entry {@code name} of {@code jar}, or else what {@code url} holds.
 *
 * @param key its size and CRC-32, which a jar's index gives for free
 */
record Resource(File jar, String name, URL url, String key) {
  /**
   * Looks in the jar of {@code anchor}, or returns null. Asking its class loader would first search
   * the JDK's own modules, and open the jar a second time.
   */
  static Resource inJarOf(Class<?> anchor, String name) {
    CodeSource source = anchor.getProtectionDomain().getCodeSource();
    URL location = source == null ? null : source.getLocation();
    if (location == null || !location.getProtocol().equals("file")) {
      return null;
    }
    try {
      File jar = new File(location.toURI());
      try (ZipFile zip = new ZipFile(jar)) {
        ZipEntry entry = zip.getEntry(name);
        return entry == null
            ? null
            : new Resource(jar, name, null, key(entry.getSize(), entry.getCrc()));
      }
    } catch (IOException | URISyntaxException | IllegalArgumentException isNoJar) {
      return null;
    }
  }

  /** Looks in the other jars and modules of its class loader too, or returns null. */
  static Resource find(Class<?> anchor, String name) throws IOException {
    Resource own = inJarOf(anchor, name);
    if (own != null) {
      return own;
    }
    ClassLoader loader = anchor.getClassLoader();
    URL url = loader == null ? ClassLoader.getSystemResource(name) : loader.getResource(name);
    return url == null ? null : at(url);
  }

  static Resource at(URL url) throws IOException {
    if (url.openConnection() instanceof JarURLConnection jar) {
      ZipEntry entry = jar.getJarEntry();
      if (entry != null && entry.getCrc() >= 0 && entry.getSize() >= 0) {
        return new Resource(null, null, url, key(entry.getSize(), entry.getCrc()));
      }
    }
    try (InputStream in = url.openStream()) {
      return new Resource(null, null, url, copy(in, null));
    }
  }

  void copyTo(OutputStream out) throws IOException {
    try (ZipFile zip = jar == null ? null : new ZipFile(jar)) {
      ZipEntry entry = zip == null ? null : zip.getEntry(name);
      if (zip != null && entry == null) {
        throw new IOException("the jar has changed since the program started");
      }
      try (InputStream in = zip == null ? url.openStream() : zip.getInputStream(entry)) {
        if (!copy(in, out).equals(key)) {
          throw new IOException("it does not match its checksum, so the jar is damaged");
        }
      }
    }
  }

  /** Reads everything, writes it to {@code outOrNull}, and returns its key. */
  static String copy(InputStream in, OutputStream outOrNull) throws IOException {
    CRC32 crc = new CRC32();
    long size = 0;
    byte[] chunk = new byte[1 << 16];
    for (int read = in.read(chunk); read >= 0; read = in.read(chunk)) {
      crc.update(chunk, 0, read);
      size += read;
      if (outOrNull != null) {
        outOrNull.write(chunk, 0, read);
      }
    }
    return key(size, crc.getValue());
  }

  private static String key(long size, long crc) {
    return size + "-" + Long.toHexString(crc);
  }

  @Override
  public String toString() {
    return jar == null ? url.toString() : name + " of " + jar;
  }
}
