// Drafts several circuits for a table and rewires the best. A draft starts from a stock of adders
// that suit one family of rules, and splits the table on whichever signal explains most of it.

#include "rule/circuit_synthesis.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <random>

#include "rule/circuit_rewiring.hpp"
#include "rule/circuit_truth.hpp"

namespace swarlife {
namespace {

enum Input { nw, n, ne, w, centre, e, sw, s, se };

/// Adds signals of equal weight, and returns the binary digits of the sum from the lowest.
/// `digits[i]` holds signals of weight 2^i.
std::vector<int> add_up(Circuit& circuit, std::vector<std::vector<int>> digits) {
  std::vector<int> sum;
  for (std::size_t weight = 0; weight < digits.size(); ++weight) {
    std::vector<int> terms = digits[weight];
    while (terms.size() > 1) {
      const std::size_t taken = std::min<std::size_t>(terms.size(), 3);
      int low = circuit.add(GateKind::differ, terms[0], terms[1]);
      int carry = circuit.add(GateKind::both, terms[0], terms[1]);
      if (taken == 3) {
        carry = circuit.add(GateKind::either, carry, circuit.add(GateKind::both, low, terms[2]));
        low = circuit.add(GateKind::differ, low, terms[2]);
      }
      terms.erase(terms.begin(), terms.begin() + static_cast<std::ptrdiff_t>(taken));
      terms.push_back(low);
      digits.resize(std::max(digits.size(), weight + 2));
      digits[weight + 1].push_back(carry);
    }
    sum.push_back(terms[0]);
  }
  return sum;
}

/// Sums each group of inputs, then the sums.
std::vector<int> add_groups(Circuit& circuit, const std::vector<std::vector<int>>& groups) {
  std::vector<std::vector<int>> digits;
  for (const std::vector<int>& group : groups) {
    if (group.empty()) continue;
    const std::vector<int> sum = add_up(circuit, {group});
    digits.resize(std::max(digits.size(), sum.size()));
    for (std::size_t weight = 0; weight < sum.size(); ++weight) {
      digits[weight].push_back(sum[weight]);
    }
  }
  return add_up(circuit, digits);
}

bool depends_on(const Table& table, int input) {
  const unsigned bit = neighbour_bit(input % 3 - 1, input / 3 - 1);
  for (unsigned index = 0; index < table.size(); ++index) {
    if (table[index] != table[index ^ bit]) return true;
  }
  return false;
}

std::vector<Circuit> stocks_for(const Table& table) {
  std::vector<Circuit> stocks(4, Circuit{cell_inputs});
  // Sums of columns are shared between the cells of a strip.
  add_groups(stocks[0], {{nw, sw, w}, {n, s, centre}, {ne, se, e}});
  std::vector<std::vector<int>> columns{{nw, sw, w}, {n, s}, {ne, se, e}};
  for (std::vector<int>& column : columns) {
    std::erase_if(column, [&](int input) { return !depends_on(table, input); });
  }
  add_groups(stocks[1], columns);
  // Hensel's letters mostly differ in how many edges, corners and opposite pairs are alive.
  const std::vector<int> edges = add_groups(stocks[2], {{n, s}, {w, e}});
  const std::vector<int> corners = add_groups(stocks[2], {{nw, se}, {ne, sw}});
  add_up(stocks[2], {{edges[0], corners[0]}, {edges[1], corners[1]}, {edges[2], corners[2]}});
  return stocks;
}

/// A signal or its complement. Gates cannot invert, so the complement is carried along for free.
struct Literal {
  int signal;
  bool inverted = false;

  Literal operator!() const { return {signal, !inverted}; }
};

class Drafter {
 public:
  Drafter(Circuit stock, std::vector<Truth> inputs, std::minstd_rand& random)
      : circuit_(std::move(stock)), truths_(std::move(inputs)), random_(random) {
    extend_truths(circuit_, truths_);
    for (std::size_t k = 1; k < log_factorial_.size(); ++k) {
      log_factorial_[k] = log_factorial_[k - 1] + std::log2(static_cast<double>(k));
    }
  }

  Circuit draft(const Truth& wanted) && {
    // Every signal is 0 in empty space and so is the table, so the result is never inverted.
    circuit_.outputs = {separate(wanted, ~wanted).signal};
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
    if (on.none() || off.none()) return gate(GateKind::differ, centre, centre, !on.none());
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
  std::minstd_rand& random_;
  std::array<double, 513> log_factorial_{};
};

}  // namespace

Circuit synthesize(const Table& table, CircuitQuality quality) {
  constexpr int drafts_per_stock = 2;
  const Truth wanted = Truth::of(table);
  const std::vector<Truth> inputs = input_truths();
  std::minstd_rand random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): repeatable on purpose.
  std::optional<Circuit> best;
  for (const Circuit& stock : stocks_for(table)) {
    for (int attempt = 0; attempt < drafts_per_stock; ++attempt) {
      Circuit draft = Drafter(stock, inputs, random).draft(wanted);
      if (!best || strip_of(draft).gates.size() < strip_of(*best).gates.size()) best = draft;
    }
  }
  return quality == CircuitQuality::fair ? *best : rewired(*best, inputs, random);
}

}  // namespace swarlife
