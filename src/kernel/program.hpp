#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "rule/circuit.hpp"

namespace swarlife {

/// Runs a strip circuit `count` times. Each run reads six vectors from each of the three rows and
/// writes four; then the rows move on by `step` bytes, and `out` by four vectors.
using StripFunction = void (*)(const void* top, const void* middle, const void* bottom, void* out,
                               std::size_t count, std::size_t step);

/// The instructions that machine code may use.
enum class Dialect : std::uint8_t { none, avx2, avx512 };

struct CodeTarget {
  Dialect dialect = Dialect::none;
  int vector_bytes = 32;  // Or 64, with AVX-512.
};

/// A rule's strip circuit, ready to run on vectors of one size.
class Program {
 public:
  /// A gate that reads and writes numbered slots. The inputs start in the first slots.
  struct Step {
    GateKind kind;
    std::uint8_t first;
    std::uint8_t second;
    std::uint8_t result;
  };
  static constexpr int most_slots = 256;

  Program(const Circuit& cell, CodeTarget target);

  /// Null where the steps have to be interpreted.
  [[nodiscard]] StripFunction machine_code() const { return machine_code_; }

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const std::vector<int>& output_slots() const { return output_slots_; }

 private:
  void assign_slots(const Circuit& strip);

  std::vector<Step> steps_;
  std::vector<int> output_slots_;
  std::shared_ptr<void> code_owner_;
  StripFunction machine_code_ = nullptr;
};

}  // namespace swarlife
