#pragma once

#include <cstddef>

#include "rule/tables/diagram.hpp"

namespace swarlife {

std::size_t entries_in(const Diagram& diagram);

/// The same rule, with its cells read in an order that needs fewer entries, if one is found. It
/// takes about 20 ns for each entry, times the classes of a level.
Diagram in_better_order(const Diagram& diagram);

}  // namespace swarlife
