#pragma once

// What every part of the binding needs of Python: integers, its lock, Ctrl-C and warnings.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "swarlife/swarlife.hpp"

namespace swarlife::python {

namespace py = pybind11;

/// Takes whatever has __index__. Throws beyond 2^24 bits, where arithmetic would take seconds.
BigInt to_big_int(py::handle number);
py::object to_python(const BigInt& number);

/// Files may hold any bytes, and messages quote them.
py::str to_text(std::string_view bytes);

/// Lets other Python threads run while it lives, and lets Ctrl-C stop the library. Use unlocked().
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

  /// For a hook of the library: takes the lock, handles signals and calls `report`, if there is
  /// one. Returns whether to go on. What Python raises is kept for later.
  bool check_in(const std::function<py::object()>& report = {});

  /// A hook that does so, and gives `progress` the fields of Progress unless it is None.
  ProgressHook hook(py::handle progress);

  /// Gathers warnings for later.
  WarningHandler warnings();

 private:
  template <class Work>
  friend auto unlocked(Work work);

  void lock();
  void finish();

  PyThreadState* thread_;
  std::exception_ptr raised_;
  std::vector<std::string> warnings_;
  std::optional<StopScope> scope_;
};

/// Calls `work(Unlocked&)` without the lock. Then raises what a hook met, or issues the warnings.
template <class Work>
auto unlocked(Work work) {
  Unlocked call;
  try {
    if constexpr (std::is_void_v<decltype(work(call))>) {
      work(call);
      call.finish();
    } else {
      auto result = work(call);
      call.finish();
      return result;
    }
  } catch (const Stopped&) {
    call.finish();
    throw;
  }
}

/// The function, called without Python's lock.
template <class Result, class... Arguments>
auto freely(Result (*function)(Arguments...)) {
  return [function](Arguments... arguments) {
    return unlocked([&](Unlocked&) { return function(arguments...); });
  };
}

template <class Result, class... Arguments>
auto freely(Result (Pattern::*method)(Arguments...) const) {
  return [method](const Pattern& self, Arguments... arguments) {
    return unlocked([&](Unlocked&) { return (self.*method)(arguments...); });
  };
}

void translate_errors();

}  // namespace swarlife::python

namespace pybind11::detail {

template <>
struct type_caster<swarlife::BigInt> {
  PYBIND11_TYPE_CASTER(swarlife::BigInt, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    value = swarlife::python::to_big_int(source);
    return true;
  }

  static handle cast(const swarlife::BigInt& number, return_value_policy /*policy*/,
                     handle /*parent*/) {
    return swarlife::python::to_python(number).release();
  }
};

template <>
struct type_caster<swarlife::Box> {
  PYBIND11_TYPE_CASTER(swarlife::Box, const_name("tuple[int, int, int, int]"));

  bool load(handle source, bool /*convert*/) {
    const tuple fields(reinterpret_borrow<object>(source));
    if (fields.size() != 4) throw value_error("a box is x, y, width and height");
    using swarlife::python::to_big_int;
    value = {to_big_int(fields[0]), to_big_int(fields[1]), to_big_int(fields[2]),
             to_big_int(fields[3])};
    return true;
  }

  static handle cast(const swarlife::Box& box, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::make_tuple(box.x, box.y, box.width, box.height).release();
  }
};

}  // namespace pybind11::detail
