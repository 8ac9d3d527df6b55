// A random walk over equal circuits, known as resubstitution: a gate is replaced by any other that
// agrees with it wherever the output can tell, and the gates that only it needed fall away.

#include "rule/circuit_rewiring.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace swarlife {
namespace {

/// Linear over XOR, so the digest of a partner can be worked out rather than tried.
std::uint64_t digest(const Truth& truth) {
  std::uint64_t folded = 0;
  for (const std::uint64_t word : truth.words) folded ^= word;
  return folded;
}

/// A signal, with the word of its truth in which the cases that matter are thickest.
struct Candidate {
  int signal;
  std::uint64_t sample;
};

std::size_t thickest_word(const Truth& truth) {
  const auto cases = [](std::uint64_t word) { return std::popcount(word); };
  return std::ranges::max_element(truth.words, {}, cases) - truth.words.begin();
}

/// Lists the gates over `usable` signals that are 1 on all of `on` and 0 on all of `off`.
/// Only signals that cover one of the two sets can feed an AND or an OR, which leaves few pairs,
/// and most of those fail on one word.
std::vector<Gate> matching_gates(std::span<const Truth> truths, std::span<const int> usable,
                                 const Truth& on, const Truth& off) {
  const Truth care = on | off;
  const std::size_t on_word = thickest_word(on);
  const std::size_t off_word = thickest_word(off);
  // A sample has the cases that the signal alone would get wrong.
  std::vector<Candidate> cover_on;
  std::vector<Candidate> avoid_on;
  std::vector<Candidate> avoid_off;
  std::vector<std::uint64_t> digests;
  for (auto* list : {&cover_on, &avoid_on, &avoid_off}) list->reserve(usable.size());
  digests.reserve(usable.size());
  for (const int signal : usable) {
    const Truth& truth = truths[signal];
    const std::uint64_t high = off.words[off_word] & truth.words[off_word];
    const std::uint64_t low = on.words[on_word] & ~truth.words[on_word];
    if (low == 0 && (on & ~truth).none()) cover_on.push_back({signal, high});
    if (low == on.words[on_word] && (on & truth).none()) {
      avoid_on.push_back({signal, high ^ off.words[off_word]});
    }
    if (high == 0 && (off & truth).none()) avoid_off.push_back({signal, low});
    digests.push_back(digest(truth & care));
  }
  std::vector<Gate> found;
  const auto consider = [&](GateKind kind, int first, int second) {
    if (((apply_gate(kind, truths[first], truths[second]) & care) ^ on).none()) {
      found.push_back({kind, first, second});
    }
  };
  const auto consider_pairs = [&](GateKind kind, Candidate first, std::span<const Candidate> rest) {
    for (const Candidate second : rest) {
      if ((first.sample & second.sample) == 0) consider(kind, first.signal, second.signal);
    }
  };
  for (std::size_t i = 0; i < cover_on.size(); ++i) {
    consider_pairs(GateKind::both, cover_on[i], std::span(cover_on).subspan(i));
    consider_pairs(GateKind::first_only, cover_on[i], avoid_on);
  }
  for (std::size_t i = 0; i < avoid_off.size(); ++i) {
    consider_pairs(GateKind::either, avoid_off[i], std::span(avoid_off).subspan(i + 1));
  }
  const std::uint64_t wanted = digest(on & care);
  std::bitset<1024> present;
  const auto slot = [](std::uint64_t value) { return value * 0x9e3779b97f4a7c15 >> 54; };
  for (std::size_t i = 0; i < usable.size(); ++i) {
    const std::uint64_t partner = digests[i] ^ wanted;
    for (std::size_t j = 0; present[slot(partner)] && j < i; ++j) {
      if (digests[j] == partner) consider(GateKind::differ, usable[j], usable[i]);
    }
    present[slot(digests[i])] = true;
  }
  return found;
}

class Rewirer {
 public:
  Rewirer(Circuit circuit, std::vector<Truth> inputs, std::minstd_rand& random)
      : truths_(std::move(inputs)), random_(random) {
    adopt(std::move(circuit));
  }

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }

  void rewire_random_gate(bool with_spares) {
    const int target = cell_inputs + static_cast<int>(random_() % circuit_.gates.size());
    if (within_one_column(target)) return;
    std::vector<int> usable;
    const Truth care = observed_cases(target, usable);
    Circuit changed = circuit_;
    // Spare gates let the walk cross to circuits that no single replacement reaches.
    const std::size_t existing = usable.size();
    for (std::size_t spare = 0; with_spares && spare < existing / 3; ++spare) {
      const int first = usable[random_() % existing];
      const int second = random_() % 2 == 0 ? usable[random_() % existing] : operand_near(target);
      changed.gates.push_back({static_cast<GateKind>(random_() % 4), first, second});
      usable.push_back(changed.signals() - 1);
    }
    extend_truths(changed, truths_);
    std::vector<Gate> options =
        matching_gates(truths_, usable, care & truths_[target], care & ~truths_[target]);
    truths_.resize(circuit_.signals());
    std::erase(options, circuit_.gate(target));
    if (options.empty()) return;
    const auto wire = std::find_if(options.begin(), options.end(),
                                   [](const Gate& gate) { return gate.first == gate.second; });
    changed.gates[target - cell_inputs] =
        wire != options.end() ? *wire : options[random_() % options.size()];
    changed = changed.tidied();
    if (changed.gates.size() <= circuit_.gates.size()) adopt(std::move(changed));
  }

 private:
  void adopt(Circuit circuit) {
    circuit_ = std::move(circuit);
    truths_.resize(cell_inputs);
    extend_truths(circuit_, truths_);
    columns_.clear();
    for (int input = 0; input < cell_inputs; ++input) columns_.push_back(1U << input % 3);
    for (const Gate& gate : circuit_.gates) {
      columns_.push_back(columns_[gate.first] | columns_[gate.second]);
    }
  }

  /// Such gates are shared across a strip, but only while every column has the same ones.
  [[nodiscard]] bool within_one_column(int signal) const {
    return std::has_single_bit(columns_[signal]);
  }

  /// One of the signals a step or two upstream of a gate.
  int operand_near(int signal) {
    for (auto steps = 1 + random_() % 2; steps > 0 && signal >= cell_inputs; --steps) {
      signal = random_() % 2 == 0 ? circuit_.gate(signal).first : circuit_.gate(signal).second;
    }
    return signal;
  }

  /// The cases in which the target decides the output. Lists the signals that do not depend on it.
  Truth observed_cases(int target, std::vector<int>& independent) {
    flipped_.resize(circuit_.signals());
    std::vector<const Truth*> values(circuit_.signals());
    independent.reserve(2 * values.size());
    const auto depends = [&](int signal) { return values[signal] == &flipped_[signal]; };
    for (int signal = 0; signal < circuit_.signals(); ++signal) {
      values[signal] = &flipped_[signal];
      if (signal == target) {
        flipped_[signal] = ~truths_[signal];
      } else if (signal > target &&
                 (depends(circuit_.gate(signal).first) || depends(circuit_.gate(signal).second))) {
        const Gate& gate = circuit_.gate(signal);
        flipped_[signal] = apply_gate(gate.kind, *values[gate.first], *values[gate.second]);
      } else {
        values[signal] = &truths_[signal];
        independent.push_back(signal);
      }
    }
    return *values[circuit_.outputs[0]] ^ truths_[circuit_.outputs[0]];
  }

  Circuit circuit_;
  std::vector<Truth> truths_;
  std::vector<Truth> flipped_;
  std::vector<unsigned> columns_;  // For each signal, the columns of the inputs behind it.
  std::minstd_rand& random_;
};

}  // namespace

std::optional<FoundGate> find_gate(std::span<const Truth> signals, const Truth& on,
                                   const Truth& off) {
  std::vector<int> all(signals.size());
  std::iota(all.begin(), all.end(), 0);
  for (const bool inverted : {false, true}) {
    const auto gates = matching_gates(signals, all, inverted ? off : on, inverted ? on : off);
    if (!gates.empty()) return FoundGate{gates.front(), inverted};
  }
  return std::nullopt;
}

Circuit rewired(const Circuit& circuit, const std::vector<Truth>& inputs, CircuitQuality quality,
                std::minstd_rand& random) {
  const bool is_thorough = quality == CircuitQuality::best;
  const std::size_t moves =
      (is_thorough ? 96 : 6) * std::min<std::size_t>(circuit.gates.size(), 80);
  Circuit best = circuit;
  std::size_t best_size = strip_of(best).gates.size();
  Rewirer rewirer(circuit, inputs, random);
  for (std::size_t move = 1; move <= moves && !rewirer.circuit().gates.empty(); ++move) {
    rewirer.rewire_random_gate(is_thorough);
    if (move % 32 != 0 && move != moves) continue;
    if (const std::size_t size = strip_of(rewirer.circuit()).gates.size(); size < best_size) {
      best = rewirer.circuit();
      best_size = size;
    }
  }
  return best;
}

}  // namespace swarlife
