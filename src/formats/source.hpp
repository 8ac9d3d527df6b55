#pragma once

// Where the commands get their patterns.

#include <cstdint>
#include <functional>
#include <string>

#include "swarlife/io.hpp"

namespace swarlife {

/// The rows with top <= y < top + height.
struct RowRange {
  std::int64_t top = 0;
  std::int64_t height = 0;
};

/// Says which rows to keep, once the rule and its grid are known. It may be asked more than once.
using RowChoice = std::function<RowRange(const Rule&)>;

/// As read_file(), but cells that take much of the budget go to a temporary file, from which
/// engines and writers take them. RLE, plaintext, MCell and macrocell need not fit in the budget at
/// all.
Document read_file_of_any_size(const std::string& path, const ReadOptions& options,
                               const RowChoice& rows = {});

/// Reads a file of any size, `-` for standard input, RLE text, an apgcode or a built-in name. An
/// existing file wins. With `rows`, an RLE takes memory only for those; other formats are read
/// whole and then cut.
Document read_source(const std::string& argument, const ReadOptions& options,
                     const RowChoice& rows = {});

/// A soup placed like an RLE of its size. It takes no memory if it fits the grid.
Document soup_document(std::int64_t width, std::int64_t height, double density, std::uint64_t seed,
                       const ReadOptions& options);

}  // namespace swarlife
