#include <complex>

std::complex<float> turn(std::complex<float> value);
