template <class T, int N>
struct Point {
  T at[N];
};

Point<float, 3> moved(const Point<float, 3>& from, Point<float, 3>* by);
