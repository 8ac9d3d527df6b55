#pragma once

// All that the viewer asks of an HTTP server. The server is a module that is loaded on demand,
// because cpp-httplib brings in OpenSSL, whose loading would slow the start of every command.

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace swarlife::viewer {

struct HttpRequest {
  using Fields = std::multimap<std::string, std::string, std::less<>>;

  std::string method;
  std::string path;
  Fields parameters{};
  Fields headers{};  ///< Their names are in lower case.
  std::string body{};
};

struct HttpResponse {
  int status = 200;
  std::string type;
  std::string body;
  /// If it is set, it sends more after the body, piece by piece. Either function may throw.
  std::function<void(const std::function<void(std::string_view)>& send)> send_rest{};
};

/// A failure as the page reads it.
inline HttpResponse plain_response(int status, std::string message) {
  return {status, "text/plain; charset=utf-8", std::move(message)};
}

/// Called from several threads at once. Neither may throw.
struct HttpHandlers {
  /// Sees a request before its body is read, and may refuse it.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> screen;
  std::function<HttpResponse(const HttpRequest&)> answer;
};

/// Serves on 127.0.0.1 until it is destroyed.
class HttpServer {
 public:
  HttpServer() = default;
  HttpServer(const HttpServer&) = delete;
  HttpServer& operator=(const HttpServer&) = delete;
  virtual ~HttpServer() = default;

  /// Returns the port, or 0 with errno set. For port 0 it takes any free one.
  virtual int start(int port) = 0;
};

constexpr const char* http_module = "swarlife-http.so";

/// The module's only export. The caller owns the server.
extern "C" [[gnu::visibility("default")]] HttpServer* swarlife_new_http_server(
    const HttpHandlers* handlers);

}  // namespace swarlife::viewer
