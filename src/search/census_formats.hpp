#pragma once

#include <string>

#include "swarlife/search.hpp"

namespace swarlife {

/// One line.
std::string census_json(const Census& census);

std::string census_page(const Census& census);

/// "k_abc0 to k_abc999", and so on for each range.
std::string ranges_for_people(const Census& census);

}  // namespace swarlife
