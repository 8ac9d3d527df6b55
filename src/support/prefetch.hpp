#pragma once

namespace swarlife {

/// Also takes the cache line from the cores that have read it, for which a store would wait.
[[gnu::always_inline]] inline void prefetch_to_write(const void* address) {
#ifdef __x86_64__
  // Compilers leave the instruction out unless the whole program may use it. Where it is unknown,
  // it does nothing.
  asm volatile("prefetchw %0" : : "m"(*static_cast<const char*>(address)));
#else
  __builtin_prefetch(address, 1);
#endif
}

}  // namespace swarlife
