#pragma once

#include <asmjit/x86.h>

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

namespace swarlife {

/// Keeps the signals of a circuit in registers while its gates are emitted in order. When registers
/// run out it spills the signal that is needed latest (Belady's rule), which is easy in
/// straight-line code and far quicker than a general allocator.
class VectorRegisters {
 public:
  static constexpr int never = std::numeric_limits<int>::max();

  VectorRegisters(asmjit::x86::Assembler& assembler, int count, int bytes, int signals)
      : assembler_(assembler),
        bytes_(bytes),
        holder_(count, none),
        register_of_(signals, none),
        home_(signals),
        reads_(signals) {}

  void set_home(int signal, const asmjit::x86::Mem& home) { home_[signal] = home; }

  /// All reads are announced first, in order, and later finished in the same order.
  void expect_read(int signal, int reader) { reads_[signal].push_back(reader); }
  void finish_read(int signal) { reads_[signal].pop_front(); }

  /// The first gate after `reader` that reads the signal, or `never`.
  [[nodiscard]] int read_after(int signal, int reader) const {
    const auto later = std::upper_bound(reads_[signal].begin(), reads_[signal].end(), reader);
    return later == reads_[signal].end() ? never : *later;
  }

  [[nodiscard]] bool holds(int signal) const { return register_of_[signal] != none; }
  [[nodiscard]] int stack_slots() const { return static_cast<int>(spilled_.size()); }

  /// Its register, or else its memory.
  [[nodiscard]] asmjit::Operand place_of(int signal) const {
    if (holds(signal)) return vector(register_of_[signal]);
    return *home_[signal];
  }

  asmjit::x86::Vec load(int signal) {
    return holds(signal) ? vector(register_of_[signal]) : copy(signal, signal);
  }

  /// A register for `signal` that starts with the value of `from`.
  asmjit::x86::Vec copy(int from, int signal) {
    const asmjit::Operand source = place_of(from);
    const asmjit::x86::Vec result = claim(signal, from);
    assembler_.emit(asmjit::x86::Inst::kIdVmovups, result, source);
    return result;
  }

  /// Gives `signal` the register of `from`, which is not needed again.
  asmjit::x86::Vec take_over(int from, int signal) {
    return assign(std::exchange(register_of_[from], none), signal);
  }

  /// A register for `signal`. No spill overwrites `operand`, which its instruction has yet to read.
  asmjit::x86::Vec claim(int signal, int operand) {
    const auto next_read = [&](int held) { return held == none ? never : read_after(held, none); };
    const auto latest = std::max_element(holder_.begin(), holder_.end(),
                                         [&](int a, int b) { return next_read(a) < next_read(b); });
    if (const int evicted = *latest; evicted != none) {
      if (!reads_[evicted].empty() && !home_[evicted]) spill(evicted, operand);
      register_of_[evicted] = none;
    }
    return assign(static_cast<int>(latest - holder_.begin()), signal);
  }

 private:
  static constexpr int none = -1;

  [[nodiscard]] asmjit::x86::Vec vector(int index) const {
    if (bytes_ == 64) return asmjit::x86::zmm(index);
    return asmjit::x86::ymm(index);
  }

  asmjit::x86::Vec assign(int index, int signal) {
    holder_[index] = signal;
    register_of_[signal] = index;
    return vector(index);
  }

  void spill(int signal, int spared) {
    auto slot = std::find_if(spilled_.begin(), spilled_.end(),
                             [&](int held) { return reads_[held].empty() && held != spared; });
    if (slot == spilled_.end()) slot = spilled_.insert(slot, signal);
    *slot = signal;
    const int offset = static_cast<int>(slot - spilled_.begin()) * bytes_;
    home_[signal] = asmjit::x86::ptr(asmjit::x86::rsp, offset);
    assembler_.emit(asmjit::x86::Inst::kIdVmovups, *home_[signal], vector(register_of_[signal]));
  }

  asmjit::x86::Assembler& assembler_;
  int bytes_;
  std::vector<int> holder_;                            // The signal in each register.
  std::vector<int> register_of_;                       // For each signal.
  std::vector<std::optional<asmjit::x86::Mem>> home_;  // Where a signal is in memory.
  std::vector<std::deque<int>> reads_;  // The gates that have yet to read each signal.
  std::vector<int> spilled_;            // The signal in each stack slot.
};

}  // namespace swarlife
