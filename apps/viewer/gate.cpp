#include "viewer/gate.hpp"

#include <fmt/core.h>

#include "os/machine.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife::viewer {
namespace {

/// Empty unless the header is there exactly once.
std::string only_header(const HttpRequest& request, std::string_view name) {
  return request.headers.count(name) == 1 ? request.headers.find(name)->second : "";
}

/// Any port will do, so that a forwarded one works. The name is what defeats DNS rebinding.
bool is_loopback(std::string_view host) {
  if (!take_prefix(host, "127.0.0.1") && !take_prefix(host, "localhost")) return false;
  return host.empty() || (take_prefix(host, ":") && consists_of(host, "0123456789"));
}

std::optional<HttpResponse> refusal_of_body(const HttpRequest& request) {
  // Only a plain body of a stated length has a size that can be checked before it is read.
  const std::string length = only_header(request, "content-length");
  if (!consists_of(length, "0123456789") || request.headers.contains("transfer-encoding")) {
    return plain_response(411, "the request must state its length");
  }
  if (BigInt(length, 10) > largest_request_body) {
    return plain_response(413, "the request is larger than " + format_bytes(largest_request_body));
  }
  if (only_header(request, "content-type") != "application/octet-stream" ||
      request.headers.contains("content-encoding")) {
    return plain_response(415, "the request must be a plain application/octet-stream");
  }
  return std::nullopt;
}

}  // namespace

Gate::Gate() : root_(fmt::format("/{:016x}{:016x}/", secret_number(), secret_number())) {}

bool Gate::has_secret(std::string_view path) const {
  if (path.size() < root_.size()) return false;
  // The time taken must not tell how much of a guess was right.
  int difference = 0;
  for (std::size_t i = 0; i < root_.size(); ++i) difference |= path[i] ^ root_[i];
  return difference == 0;
}

std::optional<HttpResponse> Gate::refusal(const HttpRequest& request) const {
  const std::string host = only_header(request, "host");
  if (!is_loopback(host))
    return plain_response(403, "the viewer answers only as 127.0.0.1 or localhost");
  if (request.headers.contains("origin") && only_header(request, "origin") != "http://" + host) {
    return plain_response(403, "the viewer answers only its own page");
  }
  if (!has_secret(request.path)) {
    return plain_response(403, "open the whole address that `swarlife view` printed");
  }
  if (request.method == "POST") return refusal_of_body(request);
  if (request.method == "GET" || request.method == "HEAD") return std::nullopt;
  return plain_response(405, "the viewer takes only GET and POST");
}

}  // namespace swarlife::viewer
