struct Log {
  // The first two are equivalent. Only Java cannot tell the third from them.
  void add(long entry);
  void add(long long entry);
  void add(unsigned long entry);

  // One that does not link still keeps its signature.
  void missing(int value);
  void missing(unsigned value);

  // The extra overload with one argument would take calls from the first.
  void pad(long all);
  void pad(int left = 0, int right = 0);

  void broken();

  // Pointer has these already.
  void close();
  int isNull();
};
