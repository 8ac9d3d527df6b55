#pragma once

// Values on their way to JavaScript.

#include <emscripten/val.h>

#include <new>
#include <string>
#include <string_view>

namespace swarlife::web {

using emscripten::val;

inline val bytes_of(std::string_view bytes) {
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  return val::global("Uint8Array").new_(emscripten::typed_memory_view(bytes.size(), first));
}

/// What `work` returns, or an Error for the caller to throw: JavaScript cannot read ours.
template <class Work>
val result_or_error(Work work) {
  std::string message;
  try {
    return val(work());
  } catch (const std::bad_alloc&) {
    message = "out of memory";
  } catch (const std::exception& error) {
    message = error.what();
  }
  return val::global("Error").new_(message);
}

}  // namespace swarlife::web
