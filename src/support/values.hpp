#pragma once

// Numbers as users type them. Each parser throws BadValue with the spellings that it takes.

#include <cstdint>
#include <string_view>

#include "swarlife/error.hpp"
#include "swarlife/geometry.hpp"

namespace swarlife {

class BadValue : public Error {
 public:
  using Error::Error;
};

/// A whole number from 0 up: `5206`, `1,000`, `2.5e9`, `10^30`, `3*2^100+1`.
BigInt parse_count(std::string_view text);

/// As parse_count, from 1 up.
BigInt parse_positive_count(std::string_view text);

/// As parse_count, below 2^64.
std::uint64_t parse_uint64(std::string_view text);

/// As parse_count, with an optional sign.
BigInt parse_signed_count(std::string_view text);

/// A parser for the counts from `least` to `most`.
struct CountBetween {
  std::int64_t least;
  std::int64_t most;

  std::int64_t operator()(std::string_view text) const;
};

/// From 0 to 1: `0.375`, `37.5%`.
double parse_fraction(std::string_view text);

/// Bytes, with units that are powers of 1024: `128M`, `1.5G`, `4GiB`.
std::uint64_t parse_size(std::string_view text);

/// Seconds: `90`, `500ms`, `30s`, `10m`, `1.5h`, `2d`.
double parse_duration(std::string_view text);

struct Dimensions {
  std::int64_t width;
  std::int64_t height;
};

/// `640x480`, or `256` for a square. Each side is from 1 to 2*10^9.
Dimensions parse_dimensions(std::string_view text);

struct Position {
  BigInt x;
  BigInt y;
};

/// `X,Y`, each as parse_signed_count.
Position parse_position(std::string_view text);

/// `X,Y,W,H`.
Box parse_box(std::string_view text);

}  // namespace swarlife
