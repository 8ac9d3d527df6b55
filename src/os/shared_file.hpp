#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string_view>

namespace swarlife {

/// Writes `length` bytes from `offset` on into a file whose other parts are written by other
/// machines, and waits until they are on the disk. `fill` sends the bytes in order. Throws Error.
void write_part_of_file(
    const std::filesystem::path& path, std::int64_t offset, std::int64_t length,
    const std::function<void(const std::function<void(std::string_view)>&)>& fill);

/// Makes the next read come from the disk or the server.
void drop_from_cache(const std::filesystem::path& path);

}  // namespace swarlife
