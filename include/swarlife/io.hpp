#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/bigint.hpp"
#include "swarlife/pattern.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

/// What a pattern file holds.
struct Document {
  Pattern pattern{};
  Rule rule{};
  BigInt generation{};
  std::vector<std::string> comments{};  ///< One line each, without the format's comment mark.
};

/// Receives warnings and notices, one line each.
using WarningHandler = std::function<void(const std::string&)>;

struct ReadOptions {
  std::optional<Rule> rule{};  ///< Replaces the file's rule and grid before cells are placed.
  std::uint64_t memory = 0;    ///< Budget in bytes; 0 is half of what the process may use.
  WarningHandler warn{};
  std::vector<std::string> rule_folders{};  ///< Searched for a rule file, after the pattern's own.
};

enum class Format { rle, macrocell, plaintext, life_106 };

/// Reads a file in any supported format, gzipped or not. Throws Error with file, line and cause.
Document read_file(const std::filesystem::path& path, const ReadOptions& options = {});

/// Reads the content of a file, an apgcode or a built-in name such as `glider`. Throws Error.
Document read_text(std::string_view text, const ReadOptions& options = {});

/// Writes the format that the suffix names: .rle, .mc, .cells or .lif, each also with .gz.
/// The file is replaced atomically, so a failed write leaves the old one whole. Throws Error.
void write_file(const std::filesystem::path& path, const Document& document,
                const WarningHandler& warn = {});

std::string write_text(const Document& document, Format format = Format::rle,
                       const WarningHandler& warn = {});

}  // namespace swarlife
