template <class T>
struct Run {
  Run(T* first, unsigned long count);
  T* data() const;
  unsigned long size() const;
};

Run<const int> tail(Run<const int> all);
