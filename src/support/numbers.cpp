#include "support/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace swarlife {

double ratio(const BigInt& a, const BigInt& b) {
  long a_exponent = 0;
  long b_exponent = 0;
  const double mantissa =
      mpz_get_d_2exp(&a_exponent, a.get_mpz_t()) / mpz_get_d_2exp(&b_exponent, b.get_mpz_t());
  return std::ldexp(mantissa, static_cast<int>(std::clamp(a_exponent - b_exponent, -900L, 900L)));
}

std::string with_commas(const BigInt& number) {
  const std::string digits = BigInt(abs(number)).get_str();
  std::string text = number < 0 ? "-" : "";
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string format_bytes(double bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, bytes < 10 && unit > 0 ? 1 : 0, units[unit]);
}

}  // namespace swarlife
