#pragma once

#include <optional>
#include <string_view>

#include "viewer/http.hpp"

namespace swarlife::viewer {

/// The content of a file of page/. The build embeds them all.
std::optional<std::string_view> page_file(std::string_view name);

/// The answer for such a file, if there is one. The empty name is that of the page itself.
std::optional<HttpResponse> page_response(std::string_view name);

}  // namespace swarlife::viewer
