#pragma once

// Bytes on their way in: from a file or from memory, through gzip, and from UTF-16 or UTF-32.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "swarlife/sources.hpp"

namespace swarlife {

/// Reads until the buffer is full or the source ends, and returns the count.
std::size_t read_fully(const ByteSource& source, std::span<char> buffer);

ByteSource bytes_of_file(const std::filesystem::path& path);
ByteSource bytes_of_standard_input();

/// `text` must outlive the result.
ByteSource bytes_of_text(std::string_view text);

/// The first bytes of `source`, which will still deliver them. It waits for no second line.
std::string first_bytes(ByteSource& source);

/// All that is left. Throws MemoryError, which names `what`, beyond a quarter of `memory`.
std::string all_bytes(std::string_view what, const ByteSource& source, std::uint64_t memory);

/// A small file as UTF-8, without a byte-order mark. Every Error names `what`.
std::string whole_text(std::string_view what, const std::function<ByteSource()>& open,
                       std::uint64_t memory);

/// The same text with gzip removed and wide encodings turned into UTF-8, by their magic bytes.
/// Throws Error on the archives and pictures that people mistake for patterns.
ByteSource decoded(ByteSource source, const WarningHandler& warn);

}  // namespace swarlife
