#include "rule/circuit_stocks.hpp"

#include <algorithm>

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

/// A signal of a circuit that is being written as formulas.
struct Wire {
  Circuit* circuit;
  int signal;

  [[nodiscard]] Wire gate(GateKind kind, Wire other) const {
    return {circuit, circuit->add(kind, signal, other.signal)};
  }
  Wire operator&(Wire other) const { return gate(GateKind::both, other); }
  Wire operator|(Wire other) const { return gate(GateKind::either, other); }
  Wire operator^(Wire other) const { return gate(GateKind::differ, other); }
  [[nodiscard]] Wire but_not(Wire other) const { return gate(GateKind::first_only, other); }
};

/// What no turn or mirror changes about the four edges, or the four corners.
struct Ring {
  Wire first_differ;  // Of the two opposite pairs. These two do change.
  Wire second_differ;
  Wire is_odd;
  Wire has_two_beside;
  Wire has_opposite;
  Wire is_full;
};

Ring ring_of(Wire first, Wire opposite_first, Wire second, Wire opposite_second) {
  const Wire first_differ = first ^ opposite_first;
  const Wire second_differ = second ^ opposite_second;
  const Wire first_pair = first & opposite_first;
  const Wire second_pair = second & opposite_second;
  return {first_differ,
          second_differ,
          first_differ ^ second_differ,
          first_differ & second_differ,
          first_pair ^ second_pair,
          first_pair & second_pair};
}

/// Tells Hensel's 51 letters apart in 33 gates, so that any isotropic rule is a function of 118
/// classes instead of 512 neighbourhoods.
///
/// The two rings leave up to three letters together, which differ in how the corners lie to the
/// edges. Two more signals part those. Their gates have no meaning of their own: simulated
/// annealing found them, as the fewest that part all letters and split few. No rule's circuit rests
/// on that, since the classes are checked against its table.
Circuit hensel_stock() {
  Circuit stock{cell_inputs};
  const auto cell = [&](Input input) { return Wire{&stock, input}; };
  const Ring edges = ring_of(cell(n), cell(s), cell(e), cell(w));
  const Ring corners = ring_of(cell(nw), cell(se), cell(ne), cell(sw));
  const Wire any_beside = corners.has_two_beside | edges.has_two_beside;
  const Wire a = edges.second_differ ^ corners.is_odd;
  const Wire b = cell(n) ^ cell(e) ^ corners.first_differ;
  const Wire c = cell(se) ^ cell(sw);
  const Wire d = c ^ cell(n);
  const Wire b_alone = b.but_not(a);
  const Wire first = (d ^ b_alone) & (edges.is_odd | (any_beside & d));
  const Wire second = ((cell(sw) & (a | edges.is_odd)) ^ ((c & b) | b_alone)) & any_beside;
  stock.outputs = {centre, first.signal, second.signal};
  for (const Ring& ring : {edges, corners}) {
    for (const Wire wire : {ring.is_odd, ring.has_two_beside, ring.has_opposite, ring.is_full})
      stock.outputs.push_back(wire.signal);
  }
  // Most rules follow the count for the most part.
  add_up(stock, {{edges.is_odd.signal, corners.is_odd.signal},
                 {(edges.has_two_beside | edges.has_opposite).signal,
                  (corners.has_two_beside | corners.has_opposite).signal},
                 {edges.is_full.signal, corners.is_full.signal}});
  return stock;
}

}  // namespace

std::vector<Circuit> stocks_for(const Table& table) {
  std::vector<Circuit> stocks(4, Circuit{cell_inputs, {}, {nw, n, ne, w, centre, e, sw, s, se}});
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
  stocks.insert(stocks.begin(), hensel_stock());
  return stocks;
}

}  // namespace swarlife
