// BigInt where std::int64_t is long long. To compile any other file that way, pass
// `-include tests/portability/long_long.hpp`.

#include "long_long.hpp"

#include <cstdint>
#include <cstdio>
#include <limits>
#include <type_traits>

#include "support/numbers.hpp"
#include "swarlife/swarlife.hpp"

static_assert(std::is_same_v<std::int64_t, long long>);

int main() {
  using swarlife::BigInt;
  constexpr std::int64_t least = std::numeric_limits<std::int64_t>::min();
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  constexpr std::int64_t seven = 7;
  int failures = 0;
  const auto expect = [&](const BigInt& found, const char* digits) {
    if (found.get_str() == digits) return;
    std::fprintf(stderr, "%s is not %s\n", found.get_str().c_str(), digits);
    ++failures;
  };
  expect(least, "-9223372036854775808");
  expect(most, "18446744073709551615");
  expect((BigInt(most) + seven) * seven, "129127208515966861354");
  expect(seven - BigInt(least), "9223372036854775815");
  expect(BigInt(most) % seven, "1");
  expect(BigInt(least) < seven && most > BigInt(seven) && BigInt(most) == most ? 1 : 0, "1");
  expect(swarlife::at_most(swarlife::power_of_two(70), seven), "7");
  BigInt sum;
  sum = seven;
  sum -= least;
  sum /= seven;
  expect(sum, "1317624576693539402");
  return failures;
}
