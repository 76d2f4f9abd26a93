#include <xapian.h>

#include <iostream>

int main() {
  Xapian::WritableDatabase database("index", Xapian::DB_CREATE_OR_OVERWRITE);
  Xapian::TermGenerator indexer;
  indexer.set_stemmer(Xapian::Stem("en"));
  for (const char* text : {"Ships carry pepper", "Pepper and more peppers", "Salt is cheap"}) {
    Xapian::Document document;
    document.set_data(text);
    indexer.set_document(document);
    indexer.index_text(text);
    database.add_document(document);
  }
  database.commit();
  Xapian::QueryParser parser;
  parser.set_stemmer(Xapian::Stem("en"));
  Xapian::Enquire enquire(database);
  enquire.set_query(parser.parse_query("peppers"));
  const Xapian::MSet matches = enquire.get_mset(0, 10);
  for (Xapian::MSetIterator each = matches.begin(); each != matches.end(); ++each)
    std::cout << *each << " " << each.get_document().get_data() << "\n";
  try {
    database.get_document(9);
  } catch (const Xapian::Error& failure) {
    std::cout << failure.get_msg() << "\n";
  }
}
