#pragma once

// Gates that suit one family of rules, from which the drafts of a circuit start.

#include <vector>

#include "rule/circuit.hpp"

namespace swarlife {

/// Cell circuits whose outputs sort the neighbourhoods into classes. A stock serves a table only
/// if that is the same throughout each class. The last ones leave each neighbourhood a class.
std::vector<Circuit> stocks_for(const Table& table);

}  // namespace swarlife
