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

/// The routes under api/ that the page calls. No route takes a path.
class Api {
 public:
  /// What the program, or the worker in a browser, gives to the routes.
  struct Host {
    std::vector<std::string> rule_folders{};
    std::string dropped_rules{};  ///< A folder for the rule files that are opened in the page.
    Drafts* drafts = nullptr;     ///< Without it, unsaved work is not kept.
    /// These two are for a host without threads, which must then call take_turn().
    Player::Attendant attend_step{};
    Player::Attendant attend_inquiry{};
  };

  Api(const Moment& start, const UniverseOptions& options, Host host);

  /// See Player::take_turn().
  std::optional<Session::Clock::time_point> take_turn() { return player_.take_turn(); }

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
  std::uint64_t memory_budget_;
  Host host_;
  Drafts* drafts_;
  Player player_;
  std::atomic<std::uint64_t> patterns_loaded_ = 0;
  std::atomic<std::uint64_t> stopped_inquiry_ = 0;
  std::mutex mutex_;
  /// The last few snapshots that a state has named, so that a frame matches the state it is for.
  std::deque<Offered> offered_;
};

}  // namespace swarlife::viewer
