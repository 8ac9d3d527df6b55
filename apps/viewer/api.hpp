#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "viewer/drafts.hpp"
#include "viewer/http.hpp"
#include "viewer/player.hpp"
#include "viewer/soup_id.hpp"

namespace swarlife::viewer {

/// The page's files and the routes under api/ that it calls. No route takes a path.
class Api {
 public:
  /// What is typed into the page is read as the command line would read it.
  struct Reading {
    std::function<BigInt(std::string_view)> count;
    std::function<BigInt(std::string_view)> coordinate;
    std::vector<std::string> rule_folders{};
  };

  /// Without `drafts`, unsaved work is not kept.
  Api(const Moment& start, const UniverseOptions& options, Reading reading,
      Drafts* drafts = nullptr);

  /// `route` is the request's path after the secret. Safe on any thread, and never throws.
  HttpResponse answer(std::string_view route, const HttpRequest& request);

 private:
  using Messages = std::vector<std::string>;

  struct Offered {
    std::uint64_t id;
    std::shared_ptr<const Snapshot> snapshot;
  };

  HttpResponse get(std::string_view route, const HttpRequest& request);
  HttpResponse post(std::string_view route, const HttpRequest& request);
  Messages call(const std::function<void(Session&)>& command);
  std::uint64_t offer(const std::shared_ptr<const Snapshot>& snapshot);
  std::shared_ptr<const Snapshot> offered(std::uint64_t id);
  [[nodiscard]] ReadOptions read_options(Messages& warnings) const;
  Messages receive(const HttpRequest& request, void (Session::*take)(const Moment&));
  Messages open_soup(const NamedSoup& soup);
  Messages restore(const std::string& id, const std::string& name);
  void note_saved(std::uint64_t changes);
  HttpResponse frame(const HttpRequest& request);
  HttpResponse findings(const HttpRequest& request);

  UniverseOptions options_;
  Reading reading_;
  Drafts* drafts_;
  Player player_;
  std::atomic<std::uint64_t> patterns_loaded_ = 0;
  std::atomic<std::uint64_t> stopped_inquiry_ = 0;
  std::mutex mutex_;
  /// The last few snapshots that a state has named, so that a frame matches the state it is for.
  std::deque<Offered> offered_;
};

}  // namespace swarlife::viewer
