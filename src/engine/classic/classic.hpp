#pragma once

// The classic algorithms, for study and for `swarlife bench --classic`. They run B3/S23 on bounded
// grids. Each is a ClassicBoard in a file of its own, and one Engine serves them all.

#include <cstdint>
#include <memory>
#include <string_view>

#include "engine/engine.hpp"

namespace swarlife {

/// Cells counted from (0, 0), all dead at first. Cells beyond the edges stay dead.
class ClassicBoard {
 public:
  ClassicBoard() = default;
  ClassicBoard(const ClassicBoard&) = delete;
  ClassicBoard& operator=(const ClassicBoard&) = delete;
  virtual ~ClassicBoard() = default;

  [[nodiscard]] virtual bool alive(Cell cell) const = 0;
  virtual void flip(Cell cell) = 0;
  virtual void step() = 0;
};

struct ClassicShape {
  std::int64_t width;
  std::int64_t height;
  bool torus;  ///< Only for an algorithm that has_torus.
};

struct ClassicAlgorithm {
  std::string_view name;
  double bytes_per_cell;  ///< At most.
  bool has_torus;
  std::unique_ptr<ClassicBoard> (*make_board)(const ClassicShape&);
};

template <typename Board>
std::unique_ptr<ClassicBoard> make_classic_board(const ClassicShape& shape) {
  return std::make_unique<Board>(shape);
}

constexpr bool lives_next(bool alive, int neighbours) {
  return neighbours == 3 || (alive && neighbours == 2);
}

std::unique_ptr<Engine> make_classic_engine(const ClassicAlgorithm& algorithm,
                                            const EngineSettings& settings);

std::unique_ptr<Engine> make_pdp7_engine(const EngineSettings& settings);
std::unique_ptr<Engine> make_abrash_engine(const EngineSettings& settings);
std::unique_ptr<Engine> make_stafford_engine(const EngineSettings& settings);
std::unique_ptr<Engine> make_proto_quicklife_1_engine(const EngineSettings& settings);
std::unique_ptr<Engine> make_proto_quicklife_2_engine(const EngineSettings& settings);

}  // namespace swarlife
