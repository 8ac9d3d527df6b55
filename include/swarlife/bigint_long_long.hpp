#pragma once

// BigInt where std::int64_t is long long, as on macOS. GMP's classes take every integer type but
// that one, although long has the same 64 bits there. Include swarlife/bigint.hpp, not this.

#include <gmpxx.h>

#include <concepts>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace swarlife {
namespace detail {

static_assert(sizeof(long) == sizeof(long long), "GMP exchanges 64-bit values as long");

template <class T>
concept LongLong = std::same_as<T, long long> || std::same_as<T, unsigned long long>;

template <LongLong T>
constexpr auto as_long(T value) {
  return static_cast<std::conditional_t<std::is_signed_v<T>, long, unsigned long>>(value);
}

}  // namespace detail

/// Generations, populations and coordinates have no size limit.
class BigInt : public mpz_class {
 public:
  using mpz_class::mpz_class;
  BigInt() = default;
  BigInt(mpz_class value) : mpz_class(std::move(value)) {}
  BigInt(detail::LongLong auto value) : mpz_class(detail::as_long(value)) {}

  [[nodiscard]] std::int64_t get_si() const { return mpz_class::get_si(); }
  [[nodiscard]] std::uint64_t get_ui() const { return mpz_class::get_ui(); }
};

}  // namespace swarlife

// Beside GMP's own operators, in the global namespace.
#define SWARLIFE_OPERATOR(op)                                                                   \
  template <class Expression>                                                                   \
  auto operator op(const __gmp_expr<mpz_t, Expression>& a, swarlife::detail::LongLong auto b) { \
    return a op swarlife::detail::as_long(b);                                                   \
  }                                                                                             \
  template <class Expression>                                                                   \
  auto operator op(swarlife::detail::LongLong auto a, const __gmp_expr<mpz_t, Expression>& b) { \
    return swarlife::detail::as_long(a) op b;                                                   \
  }
#define SWARLIFE_ARITHMETIC(op)                                                \
  SWARLIFE_OPERATOR(op)                                                        \
  mpz_class& operator op##=(mpz_class& a, swarlife::detail::LongLong auto b) { \
    return a op## = swarlife::detail::as_long(b);                              \
  }
SWARLIFE_ARITHMETIC(+)
SWARLIFE_ARITHMETIC(-)
SWARLIFE_ARITHMETIC(*)
SWARLIFE_ARITHMETIC(/)
SWARLIFE_ARITHMETIC(%)
SWARLIFE_ARITHMETIC(&)
SWARLIFE_ARITHMETIC(|)
SWARLIFE_ARITHMETIC(^)
SWARLIFE_OPERATOR(==)
SWARLIFE_OPERATOR(!=)
SWARLIFE_OPERATOR(<)
SWARLIFE_OPERATOR(<=)
SWARLIFE_OPERATOR(>)
SWARLIFE_OPERATOR(>=)
#undef SWARLIFE_ARITHMETIC
#undef SWARLIFE_OPERATOR
