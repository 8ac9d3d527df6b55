#pragma once

#include <gmpxx.h>

namespace swarlife {

/// Generations, populations and coordinates have no size limit.
using BigInt = mpz_class;

}  // namespace swarlife
