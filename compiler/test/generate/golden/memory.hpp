inline int leafSum(const int* values, int count) { return values[0] + values[count - 1]; }
float* scale(float (&corners)[4]);
