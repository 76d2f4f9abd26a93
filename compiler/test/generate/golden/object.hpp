struct Note {
  const char* text;
};
struct Desk {
  ~Desk();
  Desk& clear();
  Note take();
  Note& top();
  void setNote(Note* note);
};

Desk* newDesk();
void burn(Desk* desk);
