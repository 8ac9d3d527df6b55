#include <httplib.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

#include "os/program/socket.hpp"
#include "support/text.hpp"
#include "viewer/http.hpp"

namespace swarlife::viewer {
namespace {

HttpRequest head_of(const httplib::Request& request) {
  HttpRequest head{request.method, request.path, {request.params.begin(), request.params.end()}};
  for (const auto& [name, value] : request.headers) {
    std::string lower = name;
    std::transform(name.begin(), name.end(), lower.begin(), to_lower);
    head.headers.emplace(lower, value);
  }
  return head;
}

void send(const HttpResponse& answer, httplib::Response& response) {
  response.status = answer.status;
  if (!answer.send_rest) return response.set_content(answer.body, answer.type);
  const auto provide = [answer](std::size_t /*offset*/, httplib::DataSink& sink) {
    const auto send_piece = [&](std::string_view piece) {
      if (!piece.empty() && !sink.write(piece.data(), piece.size())) {
        throw std::runtime_error("the browser has left");
      }
    };
    try {
      send_piece(answer.body);
      answer.send_rest(send_piece);
    } catch (const std::exception&) {
      return false;
    }
    sink.done();
    return true;
  };
  response.set_chunked_content_provider(answer.type, provide);
}

/// Ranges and compression are of no use on loopback, and the library has no switch for them.
void ask_for_plain_response(const httplib::Request& request) {
  auto& changeable = const_cast<httplib::Request&>(request);
  changeable.ranges.clear();
  changeable.headers.erase("Accept-Encoding");
}

class HttplibServer final : public HttpServer {
 public:
  explicit HttplibServer(HttpHandlers handlers) : handlers_(std::move(handlers)) {
    server_.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
    // The unread body of a refused request must never be taken for another request.
    server_.set_keep_alive_max_count(1);
    server_.set_keep_alive_timeout(1);
    server_.set_tcp_nodelay(true);
    // The library's default would let a second server share the port.
    server_.set_socket_options(allow_quick_restart);
    server_.set_pre_routing_handler(
        [this](const httplib::Request& request, httplib::Response& response) {
          ask_for_plain_response(request);
          const HttpRequest head = head_of(request);
          const std::optional<HttpResponse> refusal = handlers_.screen(head);
          if (!refusal && head.method == "POST") return httplib::Server::HandlerResponse::Unhandled;
          send(refusal ? *refusal : handlers_.answer(head), response);
          return httplib::Server::HandlerResponse::Handled;
        });
    server_.Post(".*", [this](const httplib::Request& request, httplib::Response& response) {
      HttpRequest whole = head_of(request);
      whole.body = request.body;
      send(handlers_.answer(whole), response);
    });
  }

  ~HttplibServer() override {
    if (!thread_.joinable()) return;
    server_.stop();
    thread_.join();
  }

  int start(int port) override {
    constexpr const char* loopback = "127.0.0.1";
    if (port == 0) {
      port = server_.bind_to_any_port(loopback);
    } else if (!server_.bind_to_port(loopback, port)) {
      return 0;
    }
    if (port <= 0) return 0;
    thread_ = std::thread([this] {
      server_.listen_after_bind();
      finished_ = true;
    });
    // stop() does nothing until the server runs.
    while (!server_.is_running() && !finished_) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    return port;
  }

 private:
  HttpHandlers handlers_;
  httplib::Server server_;
  std::thread thread_;
  std::atomic<bool> finished_ = false;
};

}  // namespace

HttpServer* swarlife_new_http_server(const HttpHandlers* handlers) {
  return new HttplibServer(*handlers);
}

}  // namespace swarlife::viewer
