#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "viewer/http.hpp"

namespace swarlife::viewer {

constexpr std::uint64_t largest_request_body = 64 << 20;

/// Decides which requests are served. Any web page can make a browser send requests to loopback,
/// and any local user can connect, so each path starts with a secret that lasts for one run.
class Gate {
 public:
  /// Makes a new secret.
  Gate();

  /// The path of the page: `/<secret>/`.
  [[nodiscard]] const std::string& root() const { return root_; }

  /// The answer to a request that must not be served.
  [[nodiscard]] std::optional<HttpResponse> refusal(const HttpRequest& request) const;

 private:
  [[nodiscard]] bool has_secret(std::string_view path) const;

  std::string root_;
};

}  // namespace swarlife::viewer
