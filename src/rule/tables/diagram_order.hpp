#pragma once

#include <cstddef>

#include "rule/tables/diagram.hpp"

namespace swarlife {

std::size_t entries_in(const Diagram& diagram);

/// The same rule, with its cells read in an order that needs fewer entries, if one is found. It
/// takes about a microsecond for every three entries, or more where there are many classes.
Diagram in_better_order(const Diagram& diagram);

}  // namespace swarlife
