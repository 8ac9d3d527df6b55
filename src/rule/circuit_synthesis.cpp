// Drafts several circuits for a table and rewires the best. A draft starts from a stock of gates
// that suit one family of rules, and splits the table on whichever signal explains most of it.

#include "rule/circuit_synthesis.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

#include "rule/circuit_rewiring.hpp"
#include "rule/circuit_stocks.hpp"
#include "rule/circuit_truth.hpp"

namespace swarlife {
namespace {

/// A signal or its complement. Gates cannot invert, so the complement is carried along for free.
struct Literal {
  int signal;
  bool inverted = false;

  Literal operator!() const { return {signal, !inverted}; }
};

/// A stock as its outputs see it: one neighbourhood stands for each class.
struct Classes {
  Truth samples;
  /// A signal that varies within a class is all 0 here, and so is never chosen.
  std::vector<Truth> signals;
};

/// None if `wanted` varies within a class.
std::optional<Classes> classes_of(const Circuit& stock, std::vector<Truth> signals,
                                  const Truth& wanted) {
  extend_truths(stock, signals);
  Classes classes{~Truth{}, signals};
  if (stock.outputs.size() == cell_inputs) return classes;  // The inputs: a class for each.
  classes.samples = {};
  for (Truth left = ~Truth{}; !left.none();) {
    const Truth sample = left.first_case();
    const auto agreeing = [&](const Truth& truth) {
      return (truth & sample).none() ? ~truth : truth;
    };
    Truth members = left;
    for (const int output : stock.outputs) members = members & agreeing(signals[output]);
    const auto varies = [&](const Truth& truth) { return !(members & ~agreeing(truth)).none(); };
    if (varies(wanted)) return std::nullopt;
    std::ranges::replace_if(classes.signals, varies, Truth{});
    classes.samples = classes.samples | sample;
    left = left ^ members;
  }
  return classes;
}

class Drafter {
 public:
  Drafter(Circuit stock, std::vector<Truth> signals, std::size_t most_gates,
          std::minstd_rand& random)
      : circuit_(std::move(stock)),
        truths_(std::move(signals)),
        most_gates_(circuit_.gates.size() + most_gates),
        random_(random) {
    for (std::size_t k = 1; k < log_factorial_.size(); ++k) {
      log_factorial_[k] = log_factorial_[k - 1] + std::log2(static_cast<double>(k));
    }
  }

  /// None if it takes too many gates.
  std::optional<Circuit> draft(const Truth& on, const Truth& off) && {
    // Every signal is 0 in empty space and so is the table, so the result is never inverted.
    circuit_.outputs = {separate(on, off).signal};
    if (circuit_.gates.size() > most_gates_) return std::nullopt;
    return circuit_.tidied();
  }

 private:
  [[nodiscard]] Truth truth(Literal literal) const {
    return literal.inverted ? ~truths_[literal.signal] : truths_[literal.signal];
  }

  Literal gate(GateKind kind, int first, int second, bool inverted = false) {
    const int signal = circuit_.add(kind, first, second);
    extend_truths(circuit_, truths_);
    return {signal, inverted};
  }

  Literal both(Literal a, Literal b) {
    if (a.inverted && b.inverted) return gate(GateKind::either, a.signal, b.signal, true);
    if (a.inverted) std::swap(a, b);
    return gate(b.inverted ? GateKind::first_only : GateKind::both, a.signal, b.signal);
  }

  Literal either(Literal a, Literal b) { return !both(!a, !b); }

  /// The bits that it takes to say which cases are on: a guess at the gates still needed.
  [[nodiscard]] double information(int on, int off) const {
    return log_factorial_[on + off] - log_factorial_[on] - log_factorial_[off];
  }

  /// A literal that is 1 on all of `on` and 0 on all of `off`.
  Literal separate(const Truth& on, const Truth& off) {
    if (on.none() || off.none()) return gate(GateKind::differ, 0, 0, !on.none());
    if (circuit_.gates.size() > most_gates_) return {0};
    const int on_count = on.count();
    const int off_count = off.count();
    double best_cost = HUGE_VAL;
    Literal best{0};
    bool best_is_parity = false;
    for (int signal = 0; signal < circuit_.signals(); ++signal) {
      const int on_in = (on & truths_[signal]).count();
      const int off_in = (off & truths_[signal]).count();
      const int on_out = on_count - on_in;
      const int off_out = off_count - off_in;
      if (on_out + off_in == 0 || on_in + off_out == 0) return {signal, on_in == 0};
      if (on_in + off_in == 0 || on_out + off_out == 0) continue;
      const double noise = 1 + static_cast<double>(random_() % 64) / 512;
      const bool one_sided = on_in * off_in * on_out * std::int64_t{off_out} == 0;
      const double split = information(on_in, off_in) + information(on_out, off_out);
      const double split_cost = (split + (one_sided ? 0 : 6)) * noise;
      const double parity = information(on_out + off_in, on_in + off_out);
      if (split_cost < best_cost) {
        best_cost = split_cost;
        best = {signal, on_out == 0 || off_out == 0};
        best_is_parity = false;
      }
      if (parity * noise < best_cost && parity + 1 < information(on_count, off_count)) {
        best_cost = parity * noise;
        best = {signal};
        best_is_parity = true;
      }
    }
    if (const auto found = find_gate(truths_, on, off)) {
      return gate(found->gate.kind, found->gate.first, found->gate.second, found->inverted);
    }
    return best_is_parity ? split_by_parity(best, on, off) : split_by_cases(best, on, off);
  }

  Literal split_by_parity(Literal literal, const Truth& on, const Truth& off) {
    const Truth flipped = truth(literal) & (on | off);
    const Literal rest = separate(on ^ flipped, off ^ flipped);
    return gate(GateKind::differ, literal.signal, rest.signal, rest.inverted);
  }

  Literal split_by_cases(Literal literal, const Truth& on, const Truth& off) {
    const Truth inside = truth(literal);
    const Literal outer = separate(on & ~inside, off & ~inside);
    if ((off & inside).none()) return either(literal, outer);
    if ((on & inside).none()) return both(!literal, outer);
    // Where the outer part errs inside in one direction only, two gates mend it rather than three.
    const Truth too_high = off & truth(outer);
    const Truth too_low = on & ~truth(outer);
    if (too_high.none()) return either(outer, both(literal, separate(too_low, off & inside)));
    if (too_low.none()) return both(outer, !both(literal, separate(too_high, on & inside)));
    const Literal inner = separate(on & inside, off & inside);
    return either(both(literal, inner), both(!literal, outer));
  }

  Circuit circuit_;
  std::vector<Truth> truths_;
  std::size_t most_gates_;
  std::minstd_rand& random_;
  std::array<double, 513> log_factorial_{};
};

}  // namespace

Circuit synthesize(const Table& table, CircuitQuality quality) {
  const bool is_thorough = quality == CircuitQuality::best;
  const int drafts_per_stock = is_thorough ? 8 : 2;
  const Truth wanted = Truth::of(table);
  const std::vector<Truth> inputs = input_truths();
  std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
  std::optional<Circuit> best;
  std::size_t best_size = table.size() * strip_outputs;
  for (const Circuit& stock : stocks_for(table)) {
    const std::optional<Classes> classes = classes_of(stock, inputs, wanted);
    // A stock that suits the rule better needs few gates on top, and a hopeless draft is dear.
    const std::size_t most_gates = best_size / strip_outputs / (best && !is_thorough ? 2 : 1);
    for (int attempt = 0; classes && attempt < drafts_per_stock; ++attempt) {
      const auto draft = Drafter(stock, classes->signals, most_gates, random)
                             .draft(wanted & classes->samples, ~wanted & classes->samples);
      if (!draft) break;
      if (const std::size_t size = strip_of(*draft).gates.size(); size < best_size) {
        best = draft;
        best_size = size;
      }
    }
  }
  return rewired(*best, inputs, quality, random);
}

}  // namespace swarlife
