#include "rule/definition.hpp"
#include "rule/table.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {
namespace {

unsigned oriented_neighbourhood(unsigned cells, Orientation orientation) {
  unsigned turned = 0;
  for (int i = 0; i < 9; ++i) {
    if ((cells & neighbour_bit(i % 3 - 1, i / 3 - 1)) == 0) continue;
    const Cell place = oriented(Cell{i % 3 - 1, i / 3 - 1}, orientation);
    turned |= neighbour_bit(static_cast<int>(place.x), static_cast<int>(place.y));
  }
  return turned;
}

}  // namespace

bool Rule::is_isotropic() const {
  if (definition_) return definition_->facts().isotropic;
  // These two generate all eight.
  for (const Orientation orientation : {Orientation::flip_x, Orientation::swap_xy}) {
    for (unsigned cells = 0; cells < table_.size(); ++cells) {
      if (next(oriented_neighbourhood(cells, orientation)) != next(cells)) return false;
    }
  }
  return true;
}

Rule Rule::without_grid() const {
  Rule unbounded = *this;
  unbounded.grid_ = {};
  unbounded.text_ = text_.substr(0, text_.find(':'));
  return unbounded;
}

}  // namespace swarlife
