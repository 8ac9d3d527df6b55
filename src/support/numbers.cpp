#include "support/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace swarlife {

std::int64_t floor_mod(const BigInt& value, std::int64_t divisor) {
  const bool takes_low_bits = value.fits_int64() || (divisor & (divisor - 1)) == 0;
  const std::int64_t rest = takes_low_bits ? value.get_si() % divisor : (value % divisor).get_si();
  return rest < 0 ? rest + divisor : rest;
}

double ratio(const BigInt& a, const BigInt& b) {
  const int a_shift = std::max(a.bit_length() - 62, 0);
  const int b_shift = std::max(b.bit_length() - 62, 0);
  return std::ldexp((a >> a_shift).get_d() / (b >> b_shift).get_d(),
                    std::clamp(a_shift - b_shift, -900, 900));
}

std::string with_commas(const BigInt& number) {
  const std::string digits = abs(number).get_str();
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
