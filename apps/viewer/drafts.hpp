#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "viewer/timeline.hpp"

namespace swarlife::viewer {

/// Where unsaved work outlasts the viewer: the last edit of each pattern that was loaded. Any
/// thread may call.
class Drafts {
 public:
  struct Entry {
    std::string id;
    std::string name;
    double seconds_old = 0;
  };

  Drafts() = default;
  Drafts(const Drafts&) = delete;
  Drafts& operator=(const Drafts&) = delete;
  virtual ~Drafts() = default;

  /// These two return at once. A pattern is known by its caption's serial.
  virtual void keep(const Moment& edited) = 0;
  virtual void drop(std::uint64_t serial) = 0;

  /// Waits until those are done.
  virtual void flush() = 0;

  /// Why the last edit could not be kept; empty if it was.
  virtual std::string failure() = 0;

  /// What viewers that have ended left behind, newest first.
  virtual std::vector<Entry> left_behind() = 0;

  /// These two take an id of left_behind(), and throw Error on any other.
  virtual Document read(const std::string& id, const ReadOptions& options) = 0;
  virtual void discard(const std::string& id) = 0;
};

}  // namespace swarlife::viewer
