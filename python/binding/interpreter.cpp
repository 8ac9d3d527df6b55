#include "interpreter.hpp"

#include <chrono>
#include <thread>
#include <utility>

#include "support/stop.hpp"

namespace swarlife::python {
namespace {

py::object owned(PyObject* object) {
  if (object == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(object);
}

py::object from_errors_module(const char* name) {
  return py::module_::import("swarlife._errors").attr(name);
}

/// Python ends a daemon thread that waits for the lock during exit by unwinding it, which would
/// abort in the first destructor on the way. So the thread stays here until the process is gone.
[[gnu::noinline]] void take_lock(PyThreadState* thread) {
  struct StayIfUnwound {
    bool has_lock = false;
    ~StayIfUnwound() {
      while (!has_lock) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  PyEval_RestoreThread(thread);
  guard.has_lock = true;
}

}  // namespace

BigInt to_big_int(py::handle number) {
  constexpr std::size_t most_bits = 1 << 24;
  const py::object integer = owned(PyNumber_Index(number.ptr()));
  int overflow = 0;
  const long long small = PyLong_AsLongLongAndOverflow(integer.ptr(), &overflow);
  if (overflow == 0) return small;
  if (integer.attr("bit_length")().cast<std::size_t>() > most_bits) {
    throw Error("a number may have at most 2^24 bits");
  }
  // In hexadecimal both sides take linear time, and Python sets no limit on the digits.
  return BigInt(owned(PyNumber_ToBase(integer.ptr(), 16)).cast<std::string>(), 0);
}

py::object to_python(const BigInt& number) {
  if (number.fits_int64()) return owned(PyLong_FromLongLong(number.get_si()));
  return owned(PyLong_FromString(number.get_str(16).c_str(), nullptr, 16));
}

py::str to_text(std::string_view bytes) {
  return owned(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

Unlocked::Unlocked() : thread_(PyEval_SaveThread()) {
  scope_.emplace([this] { return check_in(); });
}

Unlocked::~Unlocked() { lock(); }

void Unlocked::lock() {
  if (thread_ != nullptr) take_lock(std::exchange(thread_, nullptr));
}

bool Unlocked::check_in(const std::function<py::object()>& report) {
  if (raised_) return false;
  lock();
  const UnderStopScope none(nullptr);  // Python code may call the library again.
  bool go_on = false;
  try {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    go_on = !report || !report().is(py::bool_(false));
  } catch (const std::exception&) {
    raised_ = std::current_exception();
  }
  thread_ = PyEval_SaveThread();
  return go_on;
}

ProgressHook Unlocked::hook(py::handle progress) {
  return [this, progress](const Progress& now) {
    if (progress.is_none()) return check_in();
    return check_in([&] { return progress(now.generation, now.fraction, now.engine, now.memory); });
  };
}

WarningHandler Unlocked::warnings() {
  return [this](const std::string& line) { warnings_.push_back(line); };
}

void Unlocked::finish() {
  scope_.reset();
  lock();
  if (raised_) std::rethrow_exception(raised_);
  for (const std::string& line : warnings_) from_errors_module("warn")(to_text(line));
}

void translate_errors() {
  // NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
  py::register_local_exception_translator([](std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const Stopped&) {
      PyErr_SetNone(PyExc_KeyboardInterrupt);
    } catch (const MemoryError& error) {
      PyErr_SetObject(from_errors_module("OutOfMemory").ptr(), to_text(error.what()).ptr());
    } catch (const Error& error) {
      PyErr_SetObject(from_errors_module("Error").ptr(), to_text(error.what()).ptr());
    }
  });
}

}  // namespace swarlife::python
