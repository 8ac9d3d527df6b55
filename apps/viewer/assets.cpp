#include "viewer/assets.hpp"

#include <array>
#include <utility>

namespace swarlife::viewer {

std::optional<HttpResponse> page_response(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> types{
      {{".html", "text/html; charset=utf-8"},
       {".css", "text/css; charset=utf-8"},
       {".js", "text/javascript; charset=utf-8"},
       {".svg", "image/svg+xml"}}};
  if (name.empty()) name = "index.html";
  const std::optional<std::string_view> content = page_file(name);
  for (const auto& [suffix, type] : types) {
    if (content && name.ends_with(suffix)) return HttpResponse{200, type, std::string(*content)};
  }
  return std::nullopt;
}

}  // namespace swarlife::viewer
