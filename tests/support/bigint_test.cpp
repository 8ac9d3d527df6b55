#include "swarlife/bigint.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <sstream>
#include <vector>

#include "support/numbers.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

__extension__ using Int128 = __int128;

BigInt from_int128(Int128 value) {
  return (BigInt(static_cast<std::int64_t>(value >> 64)) << 64) + static_cast<std::uint64_t>(value);
}

BigInt random_number(std::mt19937_64& random, int words) {
  BigInt value;
  for (int i = 0; i < words; ++i) {
    value = (value << 64) + (random() % 4 == 0 ? -(random() % 2) : random());
  }
  return value;
}

TEST(BigInt, AgreesWithBuiltInIntegersAroundEveryEdge) {
  std::vector<Int128> values;
  for (const int bit : {0, 1, 31, 32, 62, 63, 64, 65, 100}) {
    for (const int off : {-1, 0, 1}) {
      values.push_back((Int128{1} << bit) + off);
      values.push_back(-values.back());
    }
  }
  for (const Int128 a : values) {
    const BigInt x = from_int128(a);
    EXPECT_EQ(x.fits_int64(), a == static_cast<std::int64_t>(a));
    EXPECT_EQ(x.get_ui(), static_cast<std::uint64_t>(a < 0 ? -a : a));
    EXPECT_EQ(floor_mod(x, 16), static_cast<std::int64_t>(a & 15));
    EXPECT_EQ(floor_mod(x, 7), static_cast<std::int64_t>((a % 7 + 7) % 7));
    for (const int bit : {0, 1, 26, 63, 64, 65, 101, 126}) {
      EXPECT_EQ(x >> bit, from_int128(a >> bit));
      EXPECT_EQ(x << bit >> bit, x);
      EXPECT_EQ(x.bit(bit), (a >> bit & 1) != 0);
    }
    for (const Int128 b : values) {
      const BigInt y = from_int128(b);
      EXPECT_EQ(x <=> y, a <=> b);
      EXPECT_EQ(x == y, a == b);
      EXPECT_EQ(BigInt(x) += y, from_int128(a + b));
      EXPECT_EQ(x - y, from_int128(a - b));
      EXPECT_EQ(x & y, from_int128(a & b));
      EXPECT_EQ(x | y, from_int128(a | b));
      EXPECT_EQ(x ^ y, from_int128(a ^ b));
      if (b == 0) continue;
      EXPECT_EQ(x / y, from_int128(a / b));
      EXPECT_EQ(x % y, from_int128(a % b));
      EXPECT_EQ(x * y / y, x);
    }
  }
}

TEST(BigInt, DividesAndConvertsLongNumbers) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 40; ++i) {
    const BigInt divisor = random_number(random, 1 + static_cast<int>(random() % 200)) + 1;
    const BigInt quotient = random_number(random, 1 + static_cast<int>(random() % 200));
    const BigInt rest = i % 2 == 0 ? divisor - 1 : divisor / (1 + i * i);
    const BigInt number = quotient * divisor + rest;
    EXPECT_EQ(number / divisor, quotient);
    EXPECT_EQ(-number % divisor, -rest);
    for (const int base : {2, 10, 16, 36})
      EXPECT_EQ(BigInt((-number).get_str(base), base), -number);
    EXPECT_EQ(sqrt(divisor * divisor - 1), divisor - 1);
  }
  EXPECT_EQ(pow(BigInt(10), 20'000).get_str(), "1" + std::string(20'000, '0'));
  EXPECT_EQ(BigInt(std::string(20'000, '9')) + 1, pow(BigInt(10), 20'000));
}

TEST(BigInt, ReadsAndWritesText) {
  EXPECT_EQ(power_of_two(100).get_str(), "1267650600228229401496703205376");
  EXPECT_EQ(BigInt("-0x10"), -16);
  EXPECT_EQ(BigInt("010", 10), 10);
  for (const char* bad : {"", "-", "1e3", "--1"})
    EXPECT_THROW(BigInt(bad, 10), std::invalid_argument);
  std::stringstream stream(" -18446744073709551616, x");
  BigInt value;
  EXPECT_TRUE(stream >> value);
  EXPECT_EQ(value, -power_of_two(64));
  EXPECT_FALSE(stream >> value);
  EXPECT_EQ((std::ostringstream() << std::hex << value).str(), "-10000000000000000");
}

TEST(BigInt, MixesWithDoubles) {
  EXPECT_EQ(BigInt(-2.9), -2);
  EXPECT_EQ(BigInt(0x1p100), power_of_two(100));
  EXPECT_TRUE(BigInt(2) < 2.5 && BigInt(-2) > -2.5 && BigInt(2) != 2.5 && BigInt(2) == 2.0);
  EXPECT_EQ((-power_of_two(100)).get_d(), -0x1p100);
  EXPECT_TRUE(std::isinf(power_of_two(2000).get_d()));
  EXPECT_EQ(ratio(power_of_two(3000), power_of_two(3002)), 0.25);
}

TEST(BigInt, KnowsFactors) {
  EXPECT_EQ(lcm(power_of_two(70) * 3, -9), power_of_two(70) * 9);
  EXPECT_EQ((-power_of_two(200) * 5).trailing_zeros(), 200);
  EXPECT_TRUE(is_probable_prime(BigInt(2)) && is_probable_prime(power_of_two(127) - 1));
  EXPECT_FALSE(is_probable_prime(power_of_two(67) - 1));
}

TEST(BigInt, ThrowsAndKeepsItsValue) {
  BigInt value = power_of_two(80);
  EXPECT_THROW(value <<= std::uint64_t{1} << 40, MemoryError);
  EXPECT_THROW(pow(value, std::numeric_limits<std::uint64_t>::max()), MemoryError);
  EXPECT_THROW(value /= 0, Error);
  EXPECT_EQ(value, power_of_two(80));
}

}  // namespace
}  // namespace swarlife
