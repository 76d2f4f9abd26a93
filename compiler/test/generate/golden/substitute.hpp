struct Knots {
  Knots(double value);
  operator double() const;
};

Knots faster(const Knots& speed);
void slow(Knots& speed);
