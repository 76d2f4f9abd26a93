struct Scalar {
  Scalar(double value);
};

void refuse(int count);
int scale(const Scalar& by);
int load(int count);
int sum(const int* values);
