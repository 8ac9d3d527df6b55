#pragma once

#include "pattern/tree.hpp"
#include "swarlife/pattern.hpp"

namespace swarlife {

/// The pattern of an edited tree whose top-left cell is (x, y), with no unused nodes and no
/// needless levels, so that edits do not pile up. Where subtrees are shared, equal ones become one.
Pattern tidy_pattern(Tree tree, BigInt x, BigInt y);

}  // namespace swarlife
