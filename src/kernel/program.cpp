#include "kernel/program.hpp"

#include <algorithm>
#include <numeric>

#include "kernel/machine_code.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

Program::Program(const Circuit& cell, std::span<const CodeTarget> targets) {
  const Circuit strip = strip_of(cell);
  assign_slots(strip);
  const bool merges = std::ranges::any_of(targets, [](const CodeTarget& target) {
    return target.dialect == Dialect::avx512 && target.merges_gates;
  });
  const std::vector<MergedGate> merged =
      merges ? merged_gates(strip) : std::vector<MergedGate>(strip.gates.size());
  for (const CodeTarget& target : targets) {
    codes_[1 + target.drift] = compile_strip(strip, merged, target);
    squares_ = target.squares;
  }
}

// A slot is reused once its signal has been read for the last time, which keeps them in the cache.
void Program::assign_slots(const Circuit& strip) {
  std::vector<int> reads_left(strip.signals());
  for (const Gate& gate : strip.gates) {
    ++reads_left[gate.first];
    ++reads_left[gate.second];
  }
  for (const int output : strip.outputs) ++reads_left[output];
  std::vector<int> slot_of(strip.inputs);
  std::iota(slot_of.begin(), slot_of.end(), 0);
  std::vector<int> free_slots;
  for (int slot = most_slots - 1; slot >= strip.inputs; --slot) free_slots.push_back(slot);
  for (const Gate& gate : strip.gates) {
    if (free_slots.empty()) throw Error("the rule's circuit is too wide to run");
    slot_of.push_back(free_slots.back());
    free_slots.pop_back();
    steps_.push_back({gate.kind, static_cast<std::uint8_t>(slot_of[gate.first]),
                      static_cast<std::uint8_t>(slot_of[gate.second]),
                      static_cast<std::uint8_t>(slot_of.back())});
    for (const int operand : {gate.first, gate.second}) {
      if (--reads_left[operand] == 0) free_slots.push_back(slot_of[operand]);
    }
  }
  for (const int output : strip.outputs) output_slots_.push_back(slot_of[output]);
}

}  // namespace swarlife
