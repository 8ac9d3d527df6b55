#pragma once

// Where programs get their patterns: from a command's argument, or many from one stream.

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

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

/// A well-known pattern of B3/S23 that can be named in place of a file.
struct BuiltinPattern {
  std::string_view name;
  std::string_view description;
  std::string_view rle;
};

std::span<const BuiltinPattern> builtin_patterns();

/// Case, blanks, hyphens and underscores in the name do not matter. Null if there is none.
const BuiltinPattern* find_builtin(std::string_view name);

/// Puts some bytes into the buffer and returns their count, which is 0 only at the end.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

/// Cuts a stream of many patterns into the text of each. Gzip, encodings and markup are handled as
/// by read_file(). An entry is delivered as soon as its end is known, so a program at the other end
/// of a pipe may wait for each answer before it sends more.
///
/// An RLE ends at its `!`, or with the `@RULE` that follows that. An apgcode, a built-in name and a
/// stray line stand alone. A picture ends before a line that is no row, or a blank one unless it
/// has
/// `!` comments. Other formats end at the next header. Comments go with what follows them.
class PatternStream {
 public:
  struct Entry {
    std::string text{};
    std::int64_t line = 0;    ///< Where it starts.
    bool is_pattern = false;  ///< Else it is a line that starts no pattern.
    bool is_cut = false;      ///< It was over the limit, and `text` is only its start.
    std::string folder{};     ///< That of the stream's file, where a rule file may lie.

    /// May be called on any thread. Throws Error with what is wrong with the text.
    [[nodiscard]] Document read(const ReadOptions& options = {}) const;
  };

  /// The text of one pattern may take a quarter of `memory`; 0 is half of what the process may use.
  explicit PatternStream(ByteSource bytes, std::uint64_t memory = 0);

  static PatternStream of_file(const std::filesystem::path& path, std::uint64_t memory = 0);

  /// `waiting` is called with true before each read that may wait, and with false after it.
  static PatternStream of_standard_input(std::uint64_t memory = 0,
                                         std::function<void(bool)> waiting = {});

  PatternStream(PatternStream&& other) noexcept;
  PatternStream& operator=(PatternStream&& other) noexcept;
  ~PatternStream();

  /// None at the end. Throws Error if the stream itself cannot be read.
  std::optional<Entry> next();

 private:
  class Cutter;
  std::unique_ptr<Cutter> cutter_;
};

}  // namespace swarlife
