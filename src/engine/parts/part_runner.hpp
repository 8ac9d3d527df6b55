#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/engine.hpp"
#include "engine/parts/envelope.hpp"
#include "ships/contact.hpp"

namespace swarlife {

/// One oscillator or ship, or ships of one velocity that fly in each other's trails.
struct Part {
  struct Object {
    std::vector<CellState> cells;
    Cycle cycle;
  };

  std::vector<Object> objects;
  Path path;
};

/// Asked at each even generation of a watch. False ends it.
using Watchfulness = std::function<bool(std::int64_t watched)>;

CellBox box_around(std::span<const CellState> cells);

/// Runs some cells of one generation alone, on a steady engine, to find out whether they repeat.
class PartRunner {
 public:
  using Group = Envelope::Group;
  using GoesOn = std::function<bool()>;

  /// Within this, a Path can count in 64 bits.
  static constexpr std::int64_t longest_period = 1 << 24;

  PartRunner(const EngineSettings& settings, BigInt generation);

  [[nodiscard]] std::uint64_t memory() const { return engine_->settings().memory; }

  Pattern after(const Pattern& cells, std::int64_t generations);

  /// Adds what the cells occupy, as seen from a frame that moves at the given velocity. Returns the
  /// length of the watch, and cells() is then its last generation.
  std::int64_t watch(const Pattern& cells, const Watchfulness& watches_on, Envelope& envelope,
                     const Cycle& frame = {});
  Pattern cells() { return engine_->pattern(); }

  /// If the cells come back within `longest` generations. Only every `stride`-th is looked at.
  std::optional<Path> path_of(const Pattern& cells, const CellBox& watched_box, int stride,
                              std::int64_t longest, const GoesOn& goes_on);

  /// For a group from a watch of that length.
  std::optional<Part> part_of(const Group& group, std::int64_t watched, const GoesOn& goes_on);

 private:
  std::optional<Part> object_of(const Group& group, std::int64_t longest, const GoesOn& goes_on);
  void advance(std::int64_t generations);

  std::unique_ptr<Engine> engine_;
  BigInt generation_;
};

}  // namespace swarlife
