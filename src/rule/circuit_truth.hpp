#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rule/circuit.hpp"
#include "support/numbers.hpp"

namespace swarlife {

/// The value of one signal of a cell circuit for each of the 512 neighbourhoods. They are stored
/// shuffled, so that the first word alone tells most signals apart.
struct Truth {
  std::array<std::uint64_t, 8> words{};

  static Truth of(const Table& table) {
    Truth truth;
    for (unsigned position = 0; position < table.size(); ++position) {
      unsigned index = position * 205 % 512;
      index = (index ^ index >> 4) * 333 % 512;
      truth.words[position / 64] |= std::uint64_t{table[index ^ index >> 5]} << position % 64;
    }
    return truth;
  }

  [[nodiscard]] bool none() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }

  [[nodiscard]] int count() const { return bits_set_in(words); }

  /// For one that is not none().
  [[nodiscard]] Truth first_case() const {
    Truth first;
    std::size_t i = 0;
    while (words[i] == 0) ++i;
    first.words[i] = words[i] & -words[i];
    return first;
  }

  bool operator==(const Truth&) const = default;

  friend Truth operator&(Truth a, const Truth& b) {
    for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] &= b.words[i];
    return a;
  }
  friend Truth operator|(Truth a, const Truth& b) {
    for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] |= b.words[i];
    return a;
  }
  friend Truth operator^(Truth a, const Truth& b) {
    for (std::size_t i = 0; i < a.words.size(); ++i) a.words[i] ^= b.words[i];
    return a;
  }
  friend Truth operator~(Truth a) {
    for (std::uint64_t& word : a.words) word = ~word;
    return a;
  }
};

/// The truth of the nine inputs of a cell circuit.
inline std::vector<Truth> input_truths() {
  std::vector<Truth> truths;
  for (int input = 0; input < cell_inputs; ++input) {
    const unsigned bit = neighbour_bit(input % 3 - 1, input / 3 - 1);
    truths.push_back(Truth::of(table_where([&](unsigned index) { return (index & bit) != 0; })));
  }
  return truths;
}

/// Extends `truths`, which covers the first signals of the circuit, to all of them.
inline void extend_truths(const Circuit& circuit, std::vector<Truth>& truths) {
  for (auto signal = static_cast<int>(truths.size()); signal < circuit.signals(); ++signal) {
    const Gate& gate = circuit.gate(signal);
    truths.push_back(apply_gate(gate.kind, truths[gate.first], truths[gate.second]));
  }
}

}  // namespace swarlife
