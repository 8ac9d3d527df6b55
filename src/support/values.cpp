#include "support/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <optional>
#include <string>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

[[noreturn]] void refuse_value(std::string_view text, std::string_view complaint) {
  throw BadValue(fmt::format("'{}' {}", text, complaint));
}

/// Reads a sum of products of powers, from left to right.
class CountParser {
 public:
  explicit CountParser(std::string_view text) : text_(text), rest_(text) {}

  BigInt parse() {
    BigInt sum = skip("-") ? -product() : product();
    while (!rest_.empty()) {
      const bool minus = skip("-");
      if (!minus && !skip("+")) fail();
      sum += minus ? -product() : product();
    }
    return sum;
  }

 private:
  // Without a limit, a slip such as 10^10000000000 would take all memory.
  static constexpr int most_digits = 1'000'000;

  [[noreturn]] void fail() const {
    refuse_value(text_, "is not a whole number such as 5206, 1,000, 1e9, 10^30 or 2^100");
  }

  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string digits() {
    const std::string_view run = take_digits(rest_);
    if (run.empty()) fail();
    return std::string(run);
  }

  /// Separators stand before groups of three, so that a decimal comma is not misread.
  std::string grouped_digits() {
    std::string all = digits();
    while (skip(",_")) {
      const std::string group = digits();
      if (group.size() != 3) fail();
      all += group;
    }
    return all;
  }

  [[nodiscard]] BigInt raised(const BigInt& base, const BigInt& exponent) const {
    if (exponent > 4 * most_digits ||
        std::log10(std::max(base.get_d(), 1.0)) * exponent.get_d() > most_digits) {
      refuse_value(text_, "has more than a million digits");
    }
    return pow(base, exponent.get_ui());
  }

  BigInt decimal() {
    const std::string whole = grouped_digits();
    const std::string decimals = skip(".") ? digits() : "";
    BigInt scaled(whole + decimals, 10);
    if (skip("eE")) {
      skip("+");
      scaled *= raised(10, BigInt(digits(), 10));
    } else if (!decimals.empty()) {
      fail();  // 1.000 is a thousand to many people.
    }
    const BigInt divisor = raised(10, decimals.size());
    if (scaled % divisor != 0) fail();
    return scaled / divisor;
  }

  BigInt power() {
    const BigInt base = decimal();
    return skip("^") ? raised(base, decimal()) : base;
  }

  BigInt product() {
    BigInt result = power();
    while (skip("*")) result *= power();
    return result;
  }

  std::string_view text_;
  std::string_view rest_;
};

/// A number that is not negative, times the unit that follows it in any letter case.
std::optional<double> number_with_unit(std::string_view text,
                                       const std::map<std::string, double>& units) {
  // libc++ has no from_chars for a double. strtod gets no more than that would take.
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  const double number = std::strtod(digits.c_str(), &end);
  std::string unit = lowercase(text.substr(end - digits.c_str()));
  std::erase(unit, ' ');
  const bool valid = end != digits.c_str() && std::isfinite(number) && number >= 0;
  if (!valid || !units.contains(unit)) return std::nullopt;
  return number * units.at(unit);
}

std::string_view take_value_field(std::string_view& text) { return trimmed(take_until(text, ',')); }

}  // namespace

BigInt parse_signed_count(std::string_view text) { return CountParser(text).parse(); }

BigInt parse_count(std::string_view text) {
  BigInt count = parse_signed_count(text);
  if (count < 0) refuse_value(text, "is negative");
  return count;
}

BigInt parse_positive_count(std::string_view text) {
  BigInt count = parse_count(text);
  if (count == 0) refuse_value(text, "must be at least 1");
  return count;
}

std::uint64_t parse_uint64(std::string_view text) {
  const BigInt count = parse_count(text);
  if (count.bit_length() > 64) refuse_value(text, "is not below 2^64");
  return count.get_ui();
}

std::int64_t CountBetween::operator()(std::string_view text) const {
  const BigInt count = parse_signed_count(text);
  if (count < least || count > most) {
    refuse_value(text,
                 fmt::format("is not between {} and {}", with_commas(least), with_commas(most)));
  }
  return count.get_si();
}

double parse_fraction(std::string_view text) {
  const std::optional<double> fraction = number_with_unit(text, {{"", 1}, {"%", 0.01}});
  if (!fraction || *fraction > 1) refuse_value(text, "is not a number from 0 to 1, such as 0.375");
  return *fraction;
}

std::uint64_t parse_size(std::string_view text) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double scale = 1;
  for (const std::string prefix : {"k", "m", "g", "t", "p"}) {
    scale *= 1024;
    for (const char* suffix : {"", "b", "ib"}) units[prefix + suffix] = scale;
  }
  const std::optional<double> bytes = number_with_unit(text, units);
  if (!bytes || *bytes < 1 || *bytes > 0x1p62)
    refuse_value(text, "is not a size such as 128M or 4G");
  return static_cast<std::uint64_t>(*bytes);
}

double parse_duration(std::string_view text) {
  const std::optional<double> seconds = number_with_unit(
      text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds || *seconds == 0) refuse_value(text, "is not a time such as 30s, 10m or 2h");
  return *seconds;
}

Dimensions parse_dimensions(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const CountBetween side{1, 2'000'000'000};
  try {
    return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
  } catch (const BadValue&) {
    refuse_value(text, "is not a size such as 640x480, with sides from 1 to 2,000,000,000");
  }
}

Position parse_position(std::string_view text) {
  if (std::count(text.begin(), text.end(), ',') != 1)
    throw BadValue("give x and y, such as -20,35");
  return {parse_signed_count(take_value_field(text)), parse_signed_count(take_value_field(text))};
}

Box parse_box(std::string_view text) {
  if (std::count(text.begin(), text.end(), ',') != 3) {
    throw BadValue("give the left, the top, the width and the height, such as -20,-10,64,48");
  }
  return {parse_signed_count(take_value_field(text)), parse_signed_count(take_value_field(text)),
          parse_positive_count(take_value_field(text)),
          parse_positive_count(take_value_field(text))};
}

}  // namespace swarlife
