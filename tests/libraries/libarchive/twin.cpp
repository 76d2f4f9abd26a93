#include <archive.h>
#include <archive_entry.h>

#include <cstdio>
#include <string>

int main() {
  archive* writer = archive_write_new();
  archive_write_add_filter_gzip(writer);
  archive_write_set_format_pax_restricted(writer);
  archive_write_open_filename(writer, "spices.tar.gz");
  for (const std::string name : {"clove", "saffron"}) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, (name + ".txt").c_str());
    archive_entry_set_size(entry, name.size());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, name.data(), name.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);

  archive* reader = archive_read_new();
  archive_read_support_filter_all(reader);
  archive_read_support_format_all(reader);
  archive_read_open_filename(reader, "spices.tar.gz", 10240);
  archive_entry* entry;
  while (archive_read_next_header(reader, &entry) == ARCHIVE_OK) {
    std::string data(archive_entry_size(entry), 0);
    archive_read_data(reader, data.data(), data.size());
    std::printf("%s: %s\n", archive_entry_pathname(entry), data.c_str());
  }
  archive_read_free(reader);
}
