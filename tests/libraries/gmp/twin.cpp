#include <gmp.h>

#include <cstdio>

int main() {
  mpz_t number, modulus;
  mpz_init(number);
  mpz_init_set_str(modulus, "1000000000000000000039", 10);
  mpz_fac_ui(number, 30);
  char digits[64];
  std::puts(mpz_get_str(digits, 10, number));
  mpz_powm_ui(number, number, 65537, modulus);
  std::puts(mpz_get_str(digits, 10, number));
  std::printf("sign %d, below %s\n", mpz_sgn(number), mpz_cmp(number, modulus) < 0 ? "true" : "false");
  mpz_clear(number);
  mpz_clear(modulus);
}
