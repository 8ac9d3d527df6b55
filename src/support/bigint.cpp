// Numbers beyond 64 bits are Boost's cpp_int, which only this file includes. Its multiplication is
// Karatsuba's, but its division and its conversions to and from text take quadratic time. So those
// split long numbers in halves (Brent and Zimmermann, Modern Computer Arithmetic, chapter 1).

#include "swarlife/bigint.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>
#include <boost/multiprecision/miller_rabin.hpp>
#include <charconv>
#include <cmath>
#include <istream>
#include <limits>
#include <ostream>
#include <random>
#include <stdexcept>
#include <vector>

#include "support/stop.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

namespace mp = boost::multiprecision;

using Wide = mp::number<mp::cpp_int_backend<>, mp::et_off>;

constexpr std::int64_t least_int64 = std::numeric_limits<std::int64_t>::min();
constexpr int bits_in_a_limb = sizeof(mp::limb_type) * 8;

/// The lowest 64 bits of the magnitude.
std::uint64_t lowest_word(const Wide& value) {
  std::uint64_t word = 0;
  for (unsigned i = 0; i < value.backend().size() && i * bits_in_a_limb < 64; ++i) {
    word |= std::uint64_t{value.backend().limbs()[i]} << (i * bits_in_a_limb);
  }
  return word;
}

void require_countable_bits(double bits) {
  if (bits >= std::numeric_limits<int>::max()) throw MemoryError("a number has over 2^31 bits");
}

void require_base(int base) {
  if (base < 2 || base > 36) throw std::invalid_argument("a base must be from 2 to 36");
}

int base_of(const std::ios_base& stream) {
  const auto base = stream.flags() & std::ios_base::basefield;
  return base == std::ios_base::hex ? 16 : base == std::ios_base::oct ? 8 : 10;
}

bool is_digit_in(int base, char c) {
  return is_digit(c) ? c - '0' < base : is_letter(c) && to_lower(c) - 'a' + 10 < base;
}

struct Division {
  BigInt quotient;
  BigInt remainder;
};

}  // namespace

struct BigInt::Large {
  Wide value;
  std::atomic<std::size_t> owners{1};

  static BigInt number(Wide value) {
    BigInt result;
    const bool is_negative = value.sign() < 0;
    const std::uint64_t word = lowest_word(value);
    result.low_ = static_cast<std::int64_t>(is_negative ? -word : word);
    if (value.backend().size() * bits_in_a_limb > 64 || (result.low_ < 0) != is_negative) {
      result.large_ = new Large{std::move(value)};
    }
    return result;
  }

  /// `spare` holds the value of a small number.
  static const Wide& of(const BigInt& number, Wide&& spare = {}) {
    return number.fits_int64() ? spare = number.low_ : number.large_->value;
  }

  template <class Operation>
  [[gnu::noinline]] static BigInt apply(const BigInt& a, const BigInt& b, Operation operation) {
    return number(operation(of(a), of(b)));
  }

  static Division divide(const BigInt& a, const BigInt& b) {
    if (b == 0) throw Error("division by zero");
    Division result = divide_magnitudes(abs(a), abs(b));
    if ((a < 0) != (b < 0)) result.quotient = -result.quotient;
    if (a < 0) result.remainder = -result.remainder;
    return result;
  }

  static Division divide_magnitudes(const BigInt& a, const BigInt& b) {
    constexpr int few_bits = 2048;
    constexpr int guard_bits = 64;
    const int quotient_bits = a.bit_length() - b.bit_length();
    if (b.bit_length() <= few_bits || quotient_bits <= few_bits) {
      Wide quotient;
      Wide remainder;
      divide_qr(of(a), of(b), quotient, remainder);
      return {number(std::move(quotient)), number(std::move(remainder))};
    }
    stop_point();
    // The leading bits of a long divisor give the quotient, or one more.
    if (const int cut = b.bit_length() - quotient_bits - guard_bits; cut > 0) {
      const auto [quotient, rest] = divide_magnitudes(a >> cut, b >> cut);
      const BigInt remainder = (rest << cut) + below(a, cut) - quotient * below(b, cut);
      return remainder < 0 ? Division{quotient - 1, remainder + b} : Division{quotient, remainder};
    }
    const int half = quotient_bits / 2;
    const Division upper = divide_magnitudes(a >> half, b);
    const Division lower = divide_magnitudes((upper.remainder << half) + below(a, half), b);
    return {(upper.quotient << half) + lower.quotient, lower.remainder};
  }

  static BigInt below(const BigInt& value, int bit) { return value - (value >> bit << bit); }

  /// Converts magnitudes to and from digits. A piece of level n has `word_digits_ << n` digits.
  class Radix {
   public:
    Radix(int base, std::size_t digits) : base_(base) {
      std::int64_t unit = 1;
      for (; unit <= std::numeric_limits<std::int64_t>::max() / base; unit *= base) ++word_digits_;
      while (word_digits_ << units_.size() < digits) {
        units_.push_back(units_.empty() ? unit : times_unit(units_.back(), units_.size() - 1));
      }
    }

    [[nodiscard]] BigInt read(std::string_view digits) const {
      if (digits.size() <= word_digits_) {
        std::int64_t word = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), word, base_);
        return word;
      }
      const std::size_t level = std::bit_width((digits.size() - 1) / word_digits_) - 1;
      const std::size_t split = digits.size() - (word_digits_ << level);
      return times_unit(read(digits.substr(0, split)), level) + read(digits.substr(split));
    }

    /// With zeros in front.
    [[nodiscard]] std::string write(const BigInt& value) const {
      std::string digits(word_digits_ << units_.size(), '0');
      write_piece(value, units_.size(), digits.data() + digits.size());
      return digits;
    }

   private:
    [[nodiscard]] bool is_binary() const { return std::has_single_bit(unsigned(base_)); }

    [[nodiscard]] BigInt times_unit(const BigInt& value, std::size_t level) const {
      return is_binary() ? value << units_[level].trailing_zeros() : value * units_[level];
    }

    void write_piece(const BigInt& value, std::size_t level, char* end) const {
      if (value.fits_int64()) {
        if (value == 0) return;
        const std::string digits = value.get_str(base_);
        std::ranges::copy_backward(digits, end);
        return;
      }
      const BigInt& unit = units_[level - 1];
      const int bits = unit.trailing_zeros();
      const Division halves = is_binary() ? Division{value >> bits, below(value, bits)}
                                          : divide_magnitudes(value, unit);
      write_piece(halves.quotient, level - 1, end - (word_digits_ << (level - 1)));
      write_piece(halves.remainder, level - 1, end);
    }

    int base_;
    std::size_t word_digits_ = 0;
    std::vector<BigInt> units_;  // One more than the largest piece of each level.
  };
};

void BigInt::share() const noexcept { large_->owners.fetch_add(1, std::memory_order_relaxed); }

void BigInt::release() noexcept {
  if (large_->owners.fetch_sub(1, std::memory_order_acq_rel) == 1) delete large_;
}

BigInt BigInt::from_unsigned(std::uint64_t value) { return Large::number(value); }

BigInt BigInt::from_double(double value) {
  if (!std::isfinite(value)) throw Error("a whole number must be finite");
  if (std::abs(value) < 0x1p63) return static_cast<std::int64_t>(value);
  const int shift = std::ilogb(value) - 62;
  return BigInt(static_cast<std::int64_t>(std::ldexp(value, -shift))) << shift;
}

BigInt::BigInt(std::string_view text, int base) {
  if (set_str(text, base) != 0) throw std::invalid_argument(excerpt(text) + " is no whole number");
}

int BigInt::set_str(std::string_view text, int base) {
  text = trimmed(text);
  const bool is_negative = take_prefix(text, "-");
  if (base == 0) {
    base = take_prefix(text, "0x") ? 16 : take_prefix(text, "0b") ? 2 : 10;
    if (base == 10 && text.starts_with('0')) base = 8;
  }
  require_base(base);
  if (text.empty() || !std::ranges::all_of(text, [&](char c) { return is_digit_in(base, c); })) {
    return -1;
  }
  const BigInt magnitude = Large::Radix(base, text.size()).read(text);
  *this = is_negative ? -magnitude : magnitude;
  return 0;
}

std::string BigInt::get_str(int base) const {
  require_base(base);
  if (fits_int64()) {
    std::array<char, 65> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), low_, base).ptr};
  }
  const auto most_digits = static_cast<std::size_t>(bit_length() / std::log2(base)) + 2;
  std::string text = Large::Radix(base, most_digits).write(abs(*this));
  return text.replace(0, text.find_first_not_of('0'), *this < 0 ? "-" : "");
}

double BigInt::get_d() const {
  if (fits_int64()) return static_cast<double>(low_);
  const int shift = bit_length() - 62;
  return std::ldexp(static_cast<double>((*this >> shift).low_), shift);
}

int BigInt::bit_length() const {
  if (fits_int64()) return static_cast<int>(std::bit_width(get_ui()));
  const auto& limbs = large_->value.backend();
  const unsigned top = limbs.size() - 1;
  return static_cast<int>(top * bits_in_a_limb + std::bit_width(limbs.limbs()[top]));
}

int BigInt::trailing_zeros() const {
  if (low_ != 0) return std::countr_zero(static_cast<std::uint64_t>(low_));
  if (fits_int64()) return 0;
  const mp::limb_type* const limbs = large_->value.backend().limbs();
  int zeros = 0;
  while (limbs[zeros] == 0) ++zeros;
  return zeros * bits_in_a_limb + std::countr_zero(limbs[zeros]);
}

bool BigInt::bit(int index) const {
  if (fits_int64() || index < 64) return (low_ >> std::min(index, 63) & 1) != 0;
  // Negation inverts the bits above the lowest that is set.
  return bit_test(large_->value, index) != (*this < 0 && index > trailing_zeros());
}

int BigInt::compare_large(const BigInt& a, const BigInt& b) {
  if (a.fits_int64()) return -b.large_->value.sign();
  return b.fits_int64() ? a.large_->value.sign() : a.large_->value.compare(b.large_->value);
}

std::partial_ordering BigInt::compare_to(double value) const {
  if (!std::isfinite(value)) return 0.0 <=> value;
  const std::strong_ordering whole = *this <=> BigInt(value);
  return std::is_neq(whole) ? whole : std::trunc(value) <=> value;
}

BigInt& BigInt::operator+=(const BigInt& other) {
  std::int64_t sum = 0;
  if (!fits_int64() || !other.fits_int64() || __builtin_add_overflow(low_, other.low_, &sum)) {
    return *this = *this + other;
  }
  low_ = sum;
  return *this;
}

BigInt operator+(const BigInt& a, const BigInt& b) {
  std::int64_t sum = 0;
  if (a.fits_int64() && b.fits_int64() && !__builtin_add_overflow(a.low_, b.low_, &sum)) return sum;
  if (!a || !b) return a ? a : b;
  return BigInt::Large::apply(a, b, std::plus());
}

BigInt operator-(const BigInt& a, const BigInt& b) {
  std::int64_t rest = 0;
  if (a.fits_int64() && b.fits_int64() && !__builtin_sub_overflow(a.low_, b.low_, &rest)) {
    return rest;
  }
  return BigInt::Large::apply(a, b, std::minus());
}

BigInt operator*(const BigInt& a, const BigInt& b) {
  std::int64_t product = 0;
  if (a.fits_int64() && b.fits_int64() && !__builtin_mul_overflow(a.low_, b.low_, &product)) {
    return product;
  }
  require_countable_bits(static_cast<double>(a.bit_length()) + b.bit_length());
  return BigInt::Large::apply(a, b, std::multiplies());
}

BigInt operator/(const BigInt& a, const BigInt& b) {
  if (a.fits_int64() && b.fits_int64() && b && a.low_ != least_int64) return a.low_ / b.low_;
  return BigInt::Large::divide(a, b).quotient;
}

BigInt operator%(const BigInt& a, const BigInt& b) {
  if (a.fits_int64() && b.fits_int64() && b && a.low_ != least_int64) return a.low_ % b.low_;
  return BigInt::Large::divide(a, b).remainder;
}

BigInt operator&(const BigInt& a, const BigInt& b) {
  if (a.fits_int64() && b.fits_int64()) return a.low_ & b.low_;
  return BigInt::Large::apply(a, b, std::bit_and());
}

BigInt operator|(const BigInt& a, const BigInt& b) { return a + b - (a & b); }
BigInt operator^(const BigInt& a, const BigInt& b) { return a + b - 2 * (a & b); }

BigInt operator<<(const BigInt& a, std::uint64_t bits) {
  if (!a) return 0;
  const double length = a.bit_length() + static_cast<double>(bits);
  if (length < 64) return a.low_ << bits;
  require_countable_bits(length);
  return BigInt::Large::number(BigInt::Large::of(a) << static_cast<unsigned>(bits));
}

BigInt operator>>(const BigInt& a, std::uint64_t bits) {
  if (a.fits_int64()) return a.low_ >> std::min<std::uint64_t>(bits, 63);
  if (a < 0) return ~(~a >> bits);
  if (std::cmp_greater_equal(bits, a.bit_length())) return 0;
  return BigInt::Large::number(a.large_->value >> static_cast<unsigned>(bits));
}

BigInt sqrt(const BigInt& value) {
  if (value < 0) throw Error("a negative number has no square root");
  // Newton's method, from above.
  BigInt root = BigInt(1) << (value.bit_length() + 1) / 2;
  while (root * root > value) root = (root + value / root) >> 1;
  return root;
}

BigInt pow(const BigInt& base, std::uint64_t exponent) {
  require_countable_bits((base.bit_length() - 1) * static_cast<double>(exponent));
  if (exponent == 0) return 1;
  if (const int twos = base.trailing_zeros(); twos > 0) {
    return pow(base >> twos, exponent) << twos * exponent;
  }
  const BigInt half = pow(base, exponent / 2);
  return exponent % 2 == 0 ? half * half : half * half * base;
}

BigInt gcd(const BigInt& a, const BigInt& b) {
  BigInt common = abs(a);
  for (BigInt rest = abs(b); rest != 0;) common = std::exchange(rest, common % rest);
  return common;
}

BigInt lcm(const BigInt& a, const BigInt& b) { return a && b ? abs(a / gcd(a, b) * b) : 0; }

bool is_probable_prime(const BigInt& value) {
  constexpr unsigned rounds = 40;
  std::mt19937 witnesses;
  return value > 1 && mp::miller_rabin_test(BigInt::Large::of(value), rounds, witnesses);
}

std::ostream& operator<<(std::ostream& stream, const BigInt& value) {
  return stream << value.get_str(base_of(stream));
}

std::istream& operator>>(std::istream& stream, BigInt& value) {
  if (!std::istream::sentry(stream)) return stream;
  const int base = base_of(stream);
  std::string text;
  if (stream.peek() == '-') text += '-';
  if (stream.peek() == '-' || stream.peek() == '+') stream.ignore();
  while (is_digit_in(base, static_cast<char>(stream.peek()))) {
    text += static_cast<char>(stream.get());
  }
  if (value.set_str(text, base) != 0) stream.setstate(std::ios_base::failbit);
  return stream;
}

}  // namespace swarlife
