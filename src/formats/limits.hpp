#pragma once

// The limits that docs/formats-and-rules.md states. Nesting is limited by max_tree_level.

#include <cstdint>

namespace swarlife::limits {

/// The width and height of a pattern in any format but macrocell.
constexpr std::int64_t extent = 1'000'000'000'000'000;

/// The digits of a position or a generation.
constexpr std::uint64_t digits = 10'000'000;

constexpr std::uint64_t comment_bytes = 64 << 20;

/// Other text in front of a pasted pattern.
constexpr std::uint64_t prose_bytes = 1 << 20;

/// Gzip data may unpack to this much, plus a multiple of its own size.
constexpr std::uint64_t unpacked_bytes = 100 << 20;
constexpr std::uint64_t unpacked_per_packed_byte = 100;

/// A file that lists cells may take this much, or a multiple of the cells' memory if that is more.
constexpr double written_bytes = 1 << 30;
constexpr double written_per_pattern_byte = 32;

/// Plaintext spells out dead cells too.
constexpr std::int64_t plaintext_bytes = 100'000'000;

}  // namespace swarlife::limits
