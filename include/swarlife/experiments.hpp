#pragma once

// Searches over many small arrangements: ships that collide, and still lifes that catalyse a
// reaction. docs/experiments.md defines the terms.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/identify.hpp"

namespace swarlife {

struct PlacedCatalyst {
  Pattern cells;
  int touched = 0;    ///< The first generation in which it makes a difference.
  int recovered = 0;  ///< The first of those in which it then rests.
};

struct Find {
  Pattern pattern;                          ///< The whole, before any parts touch.
  std::optional<Identity> identity{};       ///< Of a collision.
  std::vector<PlacedCatalyst> catalysts{};  ///< In the order in which they are touched.
};

/// On one line, with the pattern as RLE in the rule and the generation of `start`.
std::string to_json(const Find& find, const Document& start);

struct FindProgress {
  std::uint64_t tried = 0;
  std::uint64_t found = 0;
  double fraction = 0;  ///< An estimate, which is 1 only if nothing is left to try.
};

struct FindOptions {
  std::optional<std::uint64_t> limit{};  ///< Finds after which to end.
  std::optional<double> seconds{};       ///< Time spent in next() after which to end.
  UniverseOptions universe{};            ///< All threads share the memory.
  /// Called about 50 times a second, on the thread that calls next(). Return false to end.
  std::function<bool(const FindProgress&)> hook{};
};

/// A search that runs as its finds are asked for. They and their order do not depend on the
/// number of threads. Use each from one thread at a time.
class Finds {
 public:
  class Source;

  Finds(std::unique_ptr<Source> source, FindOptions options);
  Finds(Finds&& other) noexcept;
  Finds& operator=(Finds&& other) noexcept;
  Finds(const Finds&) = delete;
  Finds& operator=(const Finds&) = delete;
  ~Finds();

  /// None once the search has ended, as it has after any exception.
  std::optional<Find> next();

  [[nodiscard]] FindProgress progress() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

constexpr int usual_collision_delay = 60;

struct CollideOptions {
  Rule rule{};
  Pattern target{};                    ///< It keeps its place and orientation. It may be empty.
  int count = 1;                       ///< Of ships.
  std::vector<Pattern> ships{};        ///< The kinds, in any mix. If there are none, the glider.
  bool turn = true;                    ///< Otherwise ships fly only in the directions given.
  int delay = usual_collision_delay;   ///< The most generations from the first meeting to the last.
  std::optional<ObjectCounts> want{};  ///< Only those that leave just this,
  bool allow_extra = false;            ///< or this and perhaps more.
};

/// Every distinct collision, by rising delay. Throws Error on a ship that does not fly in the
/// rule, and on a search of years that has no limit.
Finds collide(const CollideOptions& collisions, const FindOptions& options = {});

/// Reads apgcodes or names, as in "2 block + xq4_153", or "nothing". Throws Error.
ObjectCounts parse_objects(std::string_view text, const Rule& rule);

struct CatalyseOptions {
  Document active{};
  std::vector<Pattern> catalysts{};  ///< Still lifes, which are tried in all orientations.
  std::optional<Box> area{};  ///< Where the top-left corner of each may lie, if not anywhere.
  int count = 1;
  int generations = 100;  ///< Within these, each must be touched
  int absence = 10;       ///< and, never absent for more than these in a row,
  int rest = 10;          ///< be present for these in a row.
};

/// Every set of `count` placements that all recover, by the generations in which they are touched.
/// Throws Error on a catalyst that is no still life, and on a search of years that has no limit.
Finds catalyse(const CatalyseOptions& catalysts, const FindOptions& options = {});

constexpr int usual_gap = 100;

/// The patterns in a square grid from (0, 0), row by row, at least `gap` cells apart. Each keeps
/// its parity if `rule` minds that.
Pattern laid_out(std::span<const Pattern> patterns, const Rule& rule = {}, int gap = usual_gap);

/// Gathers finds for one file: a JSON array if its name ends in .json, and otherwise the patterns
/// laid out in any format of write_file().
class FindsFile {
 public:
  /// `start` gives the rule and the generation. Throws Error now if the file cannot be written.
  FindsFile(std::filesystem::path path, const Document& start, std::uint64_t memory = 0);

  /// Throws MemoryError, and keeps the finds that it had, if there is no room for this one.
  void add(const Find& find);

  void save(const WarningHandler& warn = {}) const;

 private:
  std::filesystem::path path_;
  Document start_;
  std::uint64_t memory_;
  bool is_json_;
  std::string json_;
  std::vector<Pattern> patterns_;
  double bytes_ = 0;
};

}  // namespace swarlife
