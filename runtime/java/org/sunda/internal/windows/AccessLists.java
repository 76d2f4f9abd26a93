package org.sunda.internal.windows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Keeps other users out of a folder, by its owner and its access control list.
 *
 * <p>Whoever can write to the system's own DLLs is trusted too. That finds the administrators
 * without their names, which differ by language.
 */
final class AccessLists {
  private static final Set<AclEntryPermission> CHANGES =
      EnumSet.of(
          AclEntryPermission.WRITE_DATA,
          AclEntryPermission.APPEND_DATA,
          AclEntryPermission.DELETE,
          AclEntryPermission.DELETE_CHILD,
          AclEntryPermission.WRITE_ACL,
          AclEntryPermission.WRITE_OWNER);

  private static Set<UserPrincipal> trusted;

  private record InitialList(List<AclEntry> value) implements FileAttribute<List<AclEntry>> {
    @Override
    public String name() {
      return "acl:acl";
    }
  }

  private AccessLists() {}

  static void createPrivate(Path folder) throws IOException {
    List<AclEntry> entries = new ArrayList<>();
    for (UserPrincipal each : trusted()) {
      entries.add(
          AclEntry.newBuilder()
              .setType(AclEntryType.ALLOW)
              .setPrincipal(each)
              .setPermissions(AclEntryPermission.values())
              .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
              .build());
    }
    Files.createDirectories(folder, new InitialList(entries));
    if (!isPrivate(folder)) {
      // It has inherited more from its parent.
      viewOf(folder).setAcl(entries);
    }
  }

  static boolean isPrivate(Path folder) throws IOException {
    AclFileAttributeView view = viewOf(folder);
    List<AclEntry> entries = view.getAcl();
    // A folder with no list, as on a FAT drive, is open to all.
    return !entries.isEmpty()
        && trusted().contains(view.getOwner())
        && trusted().containsAll(writersIn(entries));
  }

  private static synchronized Set<UserPrincipal> trusted() throws IOException {
    if (trusted == null) {
      String windows = Objects.requireNonNullElse(System.getenv("SystemRoot"), "C:\\Windows");
      Set<UserPrincipal> found = writersIn(viewOf(Path.of(windows, "System32")).getAcl());
      addThisUser(found);
      trusted = found;
    }
    return trusted;
  }

  /** A service may have a name that is no account, and an administrator's files are its group's. */
  private static void addThisUser(Set<UserPrincipal> found) {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      String name = System.getProperty("user.name");
      found.add(
          temporary.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName(name));
    } catch (IOException expected) {
      // The file below tells.
    }
    try {
      Path mine =
          Files.createFile(
              temporary.resolve(
                  "sunda-" + ProcessHandle.current().pid() + "-" + System.nanoTime()));
      try {
        found.add(Files.getOwner(mine));
      } finally {
        Files.delete(mine);
      }
    } catch (IOException expected) {
      // The name has told.
    }
  }

  private static Set<UserPrincipal> writersIn(List<AclEntry> entries) {
    Set<UserPrincipal> writers = new HashSet<>();
    for (AclEntry entry : entries) {
      if (entry.type() == AclEntryType.ALLOW
          && !Collections.disjoint(entry.permissions(), CHANGES)) {
        writers.add(entry.principal());
      }
    }
    return writers;
  }

  private static AclFileAttributeView viewOf(Path folder) {
    return Files.getFileAttributeView(folder, AclFileAttributeView.class);
  }
}
