#include <algorithm>

#include "rule/definition.hpp"
#include "rule/table.hpp"
#include "swarlife/error.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {
namespace {

/// Whether the rule's tables give each neighbourhood the outcome of its image.
template <class Image>
bool is_symmetric_under(const Rule& rule, Image image) {
  const Table* second = RuleAccess::second_table(rule);
  for (unsigned cells = 0; cells < Table().size(); ++cells) {
    const unsigned other = image(cells);
    if (rule.next(other) != rule.next(cells)) return false;
    if (second != nullptr && (*second)[other] != (*second)[cells]) return false;
  }
  return true;
}

Tiling tiling_of(const Rule& rule) {
  const auto& definition = RuleAccess::definition(rule);
  return definition ? definition->facts().tiling : Tiling::cells;
}

}  // namespace

bool Rule::is_isotropic() const {
  if (definition_) return definition_->facts().isotropic;
  // These two generate all eight.
  return std::ranges::all_of(
      std::array{Orientation::flip_x, Orientation::swap_xy}, [&](Orientation orientation) {
        return is_symmetric_under(
            *this, [&](unsigned cells) { return oriented_neighbourhood(cells, orientation); });
      });
}

bool Rule::is_hex_isotropic() const {
  if (cell_shape_ != CellShape::hexagon) return false;
  if (definition_ && definition_->facts().base_name.empty()) {
    return definition_->facts().hex_isotropic;
  }
  // These two generate all twelve.
  return is_symmetric_under(*this,
                            [](unsigned cells) { return turned_hexagon(cells, 1, false); }) &&
         is_symmetric_under(*this, [](unsigned cells) { return turned_hexagon(cells, 0, true); });
}

bool Rule::has_parity() const { return tiling_of(*this) != Tiling::cells; }

bool Rule::keeps_parity(std::int64_t dx, std::int64_t dy, std::int64_t generations) const {
  if (tiling_of(*this) == Tiling::blocks && !definition_->facts().takes_turns) {
    // The blocks move on by one cell each way in a generation.
    return parity_correction(dx ^ generations, dy ^ generations) == Cell{};
  }
  return parity_correction(dx, dy) == Cell{} && (generations % 2 == 0 || !alternates());
}

Cell Rule::parity_correction(std::int64_t dx, std::int64_t dy, Orientation orientation) const {
  const Tiling tiling = tiling_of(*this);
  if (tiling == Tiling::cells) return {};
  // A mirror takes the block {0, 1} to {-1, 0}, and turns a triangle upside down.
  const Cell diagonal = oriented(Cell{1, 1}, orientation);
  const std::int64_t x = (dx & 1) ^ (diagonal.x < 0 ? 1 : 0);
  const std::int64_t y = (dy & 1) ^ (diagonal.y < 0 ? 1 : 0);
  if (tiling == Tiling::blocks) return {x, y};
  if (oriented(Cell{1, 0}, orientation).x == 0) {
    throw Error("triangular cells cannot be turned by a quarter or mirrored in a diagonal");
  }
  return {(dx & 1) ^ y, 0};
}

Rule Rule::without_grid() const {
  Rule unbounded = *this;
  unbounded.grid_ = {};
  unbounded.text_ = text_.substr(0, text_.find(':'));
  return unbounded;
}

std::string Rule::portable_text() const {
  if (!definition_ || definition_->facts().source.empty()) return text_;
  return text_ + '\n' + definition_->facts().source;
}

}  // namespace swarlife
