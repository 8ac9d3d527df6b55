#include "rule/definition.hpp"
#include "rule/table.hpp"
#include "swarlife/geometry.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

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
