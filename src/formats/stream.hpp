#pragma once

// Bytes on their way in: from a file or from memory, through gzip, and from UTF-16 or UTF-32.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "swarlife/io.hpp"

namespace swarlife {

/// Fills the buffer and returns the count, which is short only at the end. Throws Error.
using ByteSource = std::function<std::size_t(std::span<char> buffer)>;

ByteSource bytes_of_file(const std::filesystem::path& path);
ByteSource bytes_of_standard_input();

/// `text` must outlive the result.
ByteSource bytes_of_text(std::string_view text);

/// The same text with gzip removed and wide encodings turned into UTF-8, both found by content.
/// Throws Error on the archives and pictures that people mistake for patterns.
ByteSource decoded(ByteSource source, const WarningHandler& warn);

}  // namespace swarlife
