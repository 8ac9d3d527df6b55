#pragma once

#include <string>

#include "swarlife/search.hpp"

namespace swarlife {

std::string census_page(const Census& census);

}  // namespace swarlife
