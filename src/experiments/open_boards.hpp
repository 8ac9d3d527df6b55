#pragma once

#include <cstdint>
#include <span>

#include "experiments/body.hpp"
#include "experiments/sliced_boards.hpp"

namespace swarlife::inline experiments {

/// Sliced boards on the unbounded plane. Only the box around their cells is stepped, and all
/// outside it is dead. The rule must not alternate.
class OpenBoards {
 public:
  explicit OpenBoards(const EngineSettings& settings)
      : boards_(settings), memory_(settings.memory) {}

  [[nodiscard]] int lanes() const { return boards_.lanes(); }

  /// Gives every lane the cells that lie in `window`, and no others.
  void load(std::span<const CellState> cells, const CellBox& window);

  /// Sets the cells of a still life in one lane.
  void add(std::size_t lane, const Body& still_life, Cell offset);

  /// One generation, which is right inside `window` and in the lanes of `wanted`.
  void step(const CellBox& window, const Lanes& wanted);

  /// Whether the lane has each of these states. make_room() must have had their box.
  [[nodiscard]] bool shows(std::size_t lane, std::span<const CellState> cells, Cell offset);

  /// The same for all lanes.
  [[nodiscard]] Lanes lanes_showing(std::span<const CellState> cells, Cell offset);

  /// Those of the first lane.
  [[nodiscard]] CellList cells();

  /// Makes the cells of `box` readable.
  void make_room(const CellBox& box);

 private:
  void crop(const CellBox& box);
  [[nodiscard]] bool is_dead(const CellBox& box, const Lanes& wanted);

  SlicedBoards boards_;
  std::uint64_t memory_;
  CellBox box_;
};

}  // namespace swarlife::inline experiments
