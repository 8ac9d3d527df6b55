#pragma once

// Where the commands put their patterns. Also brings AtomicFile, check_writable() and RleWriter.
// For text that goes to a terminal there is printable() in support/text.hpp.

#include <cstdio>
#include <filesystem>
#include <functional>

#include "formats/atomic_file.hpp"
#include "formats/writing.hpp"
#include "swarlife/io.hpp"

namespace swarlife {

/// The format that the suffix names, in any case and with or without .gz. Throws Error.
Format format_for(const std::filesystem::path& path);

/// Throws Error, before the first byte, if the pattern is too large for the format.
void write_document(const ByteSink& sink, const Document& document, Format format,
                    const WarningHandler& warn = {});

/// Writes past the stream's buffer, to its descriptor.
ByteSink stream_sink(std::FILE* stream);

/// Writes to an open stream, such as standard output, and flushes it. Throws Error.
void write_stream(std::FILE* stream, const Document& document, Format format = Format::rle,
                  const WarningHandler& warn = {});

/// Replaces the file atomically with what `produce` sends, through gzip if the suffix is .gz.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const ByteSink&)>& produce);

}  // namespace swarlife
