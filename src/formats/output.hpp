#pragma once

// Where the commands put their patterns. Also brings AtomicFile and check_writable().
// For text that goes to a terminal there is printable() in support/text.hpp.

#include <filesystem>
#include <functional>
#include <optional>

#include "formats/writing.hpp"
#include "os/atomic_file.hpp"
#include "swarlife/io.hpp"

namespace swarlife {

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
