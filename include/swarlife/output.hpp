#pragma once

// Where programs put their patterns: into any sink of bytes, or the file that an argument names.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "swarlife/io.hpp"

namespace swarlife {

/// Takes bytes in order. Throws Error.
using ByteSink = std::function<void(std::string_view bytes)>;

/// The format that the suffix names, in any case and with or without .gz. Throws Error.
Format format_for(const std::filesystem::path& path);

/// Throws Error, before the first byte, if the pattern is too large for the format.
/// `room` is the memory that it may take; the default is half of what the process may use.
void write_document(const ByteSink& sink, const Document& document, Format format,
                    const WarningHandler& warn = {}, std::optional<std::uint64_t> room = {});

/// Has `write` fill the file that a command's argument names, in the format of its suffix, or
/// standard output with RLE for `-`.
void write_output(const std::string& output,
                  const std::function<void(const ByteSink&, Format)>& write);

/// Replaces the file atomically with what `produce` sends, through gzip if the suffix is .gz.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const ByteSink&)>& produce);

}  // namespace swarlife
