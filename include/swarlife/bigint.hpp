#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>

namespace swarlife {

/// A whole number of any size, for generations, populations and coordinates.
///
/// One that fits in 64 bits takes no allocation, and a copy never does. `/` and `%` round towards
/// zero, and `>>` and the bitwise operators act on two's complement, as for built-in integers.
/// Running out of memory throws std::bad_alloc, a result of 2^31 bits or more MemoryError, and
/// division by zero Error; each leaves the operands as they were.
class BigInt {
 public:
  BigInt() = default;

  template <std::integral Integer>
  BigInt(Integer value) : low_(static_cast<std::int64_t>(value)) {
    static_assert(sizeof value <= sizeof low_);
    if constexpr (std::unsigned_integral<Integer> && sizeof value == sizeof low_) {
      if (low_ < 0) *this = from_unsigned(value);
    }
  }

  /// Drops the fraction. Throws Error if the value is not finite.
  BigInt(std::floating_point auto value) : BigInt(from_double(static_cast<double>(value))) {}

  /// Digits in a base from 2 to 36, perhaps behind a minus. Base 0 goes by the prefix, as C++ does.
  /// Throws std::invalid_argument.
  explicit BigInt(std::string_view text, int base = 0);

  BigInt(const BigInt& other) noexcept : low_(other.low_), large_(other.large_) {
    if (large_ != nullptr) share();
  }
  BigInt(BigInt&& other) noexcept : low_(other.low_), large_(other.large_) {
    other.large_ = nullptr;
  }
  BigInt& operator=(BigInt other) noexcept {
    low_ = other.low_;
    std::swap(large_, other.large_);
    return *this;
  }
  ~BigInt() {
    if (large_ != nullptr) release();
  }

  [[nodiscard]] bool fits_int64() const { return large_ == nullptr; }
  /// The value if it fits, and otherwise its lowest 64 bits.
  [[nodiscard]] std::int64_t get_si() const { return low_; }
  /// The lowest 64 bits of the magnitude.
  [[nodiscard]] std::uint64_t get_ui() const {
    const auto bits = static_cast<std::uint64_t>(low_);
    return *this < 0 ? -bits : bits;
  }
  /// Infinite beyond the range of a double.
  [[nodiscard]] double get_d() const;
  [[nodiscard]] std::string get_str(int base = 10) const;
  /// As the constructor, but returns 0, or -1 for bad text.
  int set_str(std::string_view text, int base);
  explicit operator bool() const { return low_ != 0 || large_ != nullptr; }

  /// The number of bits in the magnitude; 0 for 0.
  [[nodiscard]] int bit_length() const;
  /// How often 2 divides the value; 0 for 0.
  [[nodiscard]] int trailing_zeros() const;
  /// A bit of the two's complement.
  [[nodiscard]] bool bit(int index) const;

  friend bool operator==(const BigInt& a, const BigInt& b) {
    return a.low_ == b.low_ && (a.large_ == b.large_ || compare_large(a, b) == 0);
  }
  friend std::strong_ordering operator<=>(const BigInt& a, const BigInt& b) {
    return a.fits_int64() && b.fits_int64() ? a.low_ <=> b.low_ : compare_large(a, b) <=> 0;
  }
  friend bool operator==(const BigInt& a, std::floating_point auto b) {
    return std::is_eq(a <=> b);
  }
  friend std::partial_ordering operator<=>(const BigInt& a, std::floating_point auto b) {
    return a.compare_to(static_cast<double>(b));
  }

  friend BigInt operator+(const BigInt& a, const BigInt& b);
  friend BigInt operator-(const BigInt& a, const BigInt& b);
  friend BigInt operator*(const BigInt& a, const BigInt& b);
  friend BigInt operator/(const BigInt& a, const BigInt& b);
  friend BigInt operator%(const BigInt& a, const BigInt& b);
  friend BigInt operator&(const BigInt& a, const BigInt& b);
  friend BigInt operator|(const BigInt& a, const BigInt& b);
  friend BigInt operator^(const BigInt& a, const BigInt& b);
  friend BigInt operator<<(const BigInt& a, std::uint64_t bits);
  friend BigInt operator>>(const BigInt& a, std::uint64_t bits);
  BigInt operator+() const { return *this; }
  BigInt operator-() const { return 0 - *this; }
  BigInt operator~() const { return -1 - *this; }

  BigInt& operator+=(const BigInt& other);
  BigInt& operator-=(const BigInt& other) { return *this = *this - other; }
  BigInt& operator*=(const BigInt& other) { return *this = *this * other; }
  BigInt& operator/=(const BigInt& other) { return *this = *this / other; }
  BigInt& operator%=(const BigInt& other) { return *this = *this % other; }
  BigInt& operator&=(const BigInt& other) { return *this = *this & other; }
  BigInt& operator|=(const BigInt& other) { return *this = *this | other; }
  BigInt& operator^=(const BigInt& other) { return *this = *this ^ other; }
  BigInt& operator<<=(std::uint64_t bits) { return *this = *this << bits; }
  BigInt& operator>>=(std::uint64_t bits) { return *this = *this >> bits; }
  BigInt& operator++() { return *this += 1; }
  BigInt& operator--() { return *this -= 1; }
  BigInt operator++(int) { return std::exchange(*this, *this + 1); }
  BigInt operator--(int) { return std::exchange(*this, *this - 1); }

  // Like the operators, these are found only through an argument that is a BigInt.
  friend int sgn(const BigInt& value) { return value < 0 ? -1 : value == 0 ? 0 : 1; }
  friend BigInt abs(const BigInt& value) { return value < 0 ? -value : value; }
  /// Rounded down. Throws Error for a negative value.
  friend BigInt sqrt(const BigInt& value);
  friend BigInt pow(const BigInt& base, std::uint64_t exponent);
  friend BigInt gcd(const BigInt& a, const BigInt& b);
  friend BigInt lcm(const BigInt& a, const BigInt& b);
  /// By the Miller-Rabin test, which takes a composite number for a prime once in 2^80 times.
  friend bool is_probable_prime(const BigInt& value);

  /// Both go by the stream's base.
  friend std::ostream& operator<<(std::ostream& stream, const BigInt& value);
  friend std::istream& operator>>(std::istream& stream, BigInt& value);

 private:
  struct Large;

  static BigInt from_unsigned(std::uint64_t value);
  static BigInt from_double(double value);
  static int compare_large(const BigInt& a, const BigInt& b);
  [[nodiscard]] std::partial_ordering compare_to(double value) const;
  void share() const noexcept;
  void release() noexcept;

  std::int64_t low_ = 0;    // The lowest bits of the two's complement.
  Large* large_ = nullptr;  // Null exactly if those are the whole value. Copies share it.
};

}  // namespace swarlife
