#pragma once

#include <optional>
#include <string_view>

namespace swarlife::viewer {

/// The content of a file of page/. The build embeds them all.
std::optional<std::string_view> page_file(std::string_view name);

}  // namespace swarlife::viewer
