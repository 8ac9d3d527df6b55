#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rule/circuit.hpp"

namespace swarlife {

/// Runs a strip circuit `count` times. Each run reads six vectors from each of the three rows and
/// writes four; then the rows move on by `step` bytes. So does `out` under a drift, and
/// otherwise by four vectors.
using StripFunction = void (*)(const void* top, const void* middle, const void* bottom, void* out,
                               std::size_t count, std::size_t step);

/// The instructions that machine code may use.
enum class Dialect : std::uint8_t { none, avx2, avx512 };

/// Under a drift, each row of a square lies beside the same row of so many in all.
constexpr int squares_abreast(Dialect dialect) { return dialect == Dialect::avx512 ? 2 : 1; }

struct CodeTarget {
  Dialect dialect = Dialect::none;
  int vector_bytes = 32;  // Or 64, with AVX-512.
  /// With 1 or -1, the code reads only `top`, and makes the three rows itself by shifting each
  /// 32-bit lane of it east by drift + 1, drift and drift - 1.
  int drift = 0;
  bool merges_gates = true;  // Into those of three inputs, where the dialect has them.
  /// With 2 and a drift, each vector that the code reads or writes is that of two squares.
  int squares = 1;

  [[nodiscard]] int bytes() const { return vector_bytes * squares; }

  /// From one vector that the code reads or writes to the next.
  [[nodiscard]] int pitch() const {
    return vector_bytes * (drift == 0 ? 1 : squares_abreast(dialect));
  }
};

struct MachineCode {
  StripFunction function = nullptr;
  std::shared_ptr<void> owner{};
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

  /// Makes machine code for each target. They differ in their drift, and in nothing else.
  Program(const Circuit& cell, std::span<const CodeTarget> targets);

  /// Null where the steps have to be interpreted.
  [[nodiscard]] StripFunction machine_code(int drift) const { return codes_[1 + drift].function; }

  /// How many squares the code with a drift steps in one run.
  [[nodiscard]] int squares() const { return squares_; }

  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const std::vector<int>& output_slots() const { return output_slots_; }

 private:
  void assign_slots(const Circuit& strip);

  std::vector<Step> steps_;
  std::vector<int> output_slots_;
  std::array<MachineCode, 3> codes_;
  int squares_ = 1;
};

}  // namespace swarlife
