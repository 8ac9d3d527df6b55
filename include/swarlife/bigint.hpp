#pragma once

#include <gmpxx.h>

#if defined(__APPLE__) || defined(__OpenBSD__) || defined(SWARLIFE_INT64_IS_LONG_LONG)
#include "swarlife/bigint_long_long.hpp"
#else

namespace swarlife {

/// Generations, populations and coordinates have no size limit.
using BigInt = mpz_class;

}  // namespace swarlife

#endif
