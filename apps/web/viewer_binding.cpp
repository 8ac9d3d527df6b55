// The viewer's routes for worker.js, which has the type of `host`.

#include <emscripten/bind.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <utility>

#include "swarlife/error.hpp"
#include "viewer/api.hpp"
#include "web/values.hpp"

namespace swarlife::web {
namespace {

/// Drafts as macrocell text, which the page stores. They are written by flush().
class HostDrafts final : public viewer::Drafts {
 public:
  explicit HostDrafts(val host) : host_(std::move(host)) {}

  void keep(const viewer::Moment& edited) override { waiting_[edited.caption->serial] = edited; }
  void drop(std::uint64_t serial) override { waiting_[serial].reset(); }

  void flush() override {
    for (const auto& [serial, edited] : std::exchange(waiting_, {})) {
      const std::string key = std::to_string(serial);
      try {
        if (edited) {
          const std::string text = write_text(edited->captioned_document(), Format::macrocell);
          host_.call<void>("keepDraft", key, edited->caption->name, bytes_of(text));
        } else {
          host_.call<void>("dropDraft", key);
        }
        failure_.clear();
      } catch (const std::exception& error) {
        failure_ = error.what();
      }
    }
  }

  std::string failure() override { return failure_; }

  std::vector<Entry> left_behind() override {
    std::vector<Entry> entries;
    for (const val& draft : host_.call<val>("leftBehind")) {
      entries.push_back({draft["id"].as<std::string>(), draft["name"].as<std::string>(),
                         draft["secondsOld"].as<double>()});
    }
    return entries;
  }

  Document read(const std::string& id, const ReadOptions& options) override {
    const val text = host_.call<val>("readDraft", id);
    if (text.isUndefined()) throw Error("that work is no longer kept");
    return read_text(text.as<std::string>(), options);
  }

  void discard(const std::string& id) override { host_.call<void>("discardDraft", id); }

 private:
  val host_;
  std::map<std::uint64_t, std::optional<viewer::Moment>> waiting_;
  std::string failure_;
};

class BoundViewer {
 public:
  BoundViewer(const val& host, double memory)
      : drafts_(host),
        api_(viewer::Moment::of(read_text("gosper-gun"), "gosper-gun"),
             {.memory = static_cast<std::uint64_t>(memory)},
             {.dropped_rules = "/rules",
              .drafts = &drafts_,
              .attend_step = [host] { return host.call<bool>("attendStep"); },
              .attend_inquiry = [host] { return host.call<bool>("attendInquiry"); }}) {}

  /// `parameters` is a list of pairs. Returns the status and the pieces of the body.
  val answer(std::string method, const std::string& route, const val& parameters,
             std::string body) {
    return result_or_error([&] {
      viewer::HttpRequest request{
          .method = std::move(method), .path = route, .body = std::move(body)};
      for (const val& pair : parameters) {
        request.parameters.emplace(pair[0].as<std::string>(), pair[1].as<std::string>());
      }
      const viewer::HttpResponse response = api_.answer(route, request);
      val pieces = val::array();
      const auto send = [&](std::string_view piece) { pieces.call<void>("push", bytes_of(piece)); };
      send(response.body);
      if (response.send_rest) response.send_rest(send);
      val result = val::object();
      result.set("status", response.status);
      result.set("pieces", pieces);
      return result;
    });
  }

  /// For the host's hooks, which run within answer() and so must not call it. Embind keeps one set
  /// of arguments for each method, and would free the inner call's twice.
  val state() {
    return result_or_error([&] {
      const viewer::HttpRequest request{
          .method = "GET", .path = "api/state", .parameters = {{"after", "0"}}};
      return bytes_of(api_.answer(request.path, request).body);
    });
  }

  /// Returns the milliseconds until the next turn is due, or -1 if none is.
  double take_turn() {
    drafts_.flush();
    const auto due = api_.take_turn();
    if (!due) return -1;
    const std::chrono::duration<double, std::milli> wait = *due - viewer::Session::Clock::now();
    return std::max(wait.count(), 0.0);
  }

 private:
  HostDrafts drafts_;
  viewer::Api api_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(viewer) {
  emscripten::class_<BoundViewer>("Viewer")
      .constructor<const val&, double>()
      .function("answer", &BoundViewer::answer)
      .function("state", &BoundViewer::state)
      .function("takeTurn", &BoundViewer::take_turn);
}

}  // namespace swarlife::web
