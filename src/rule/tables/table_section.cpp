// A @TABLE becomes a diagram transition by transition. Each is a small diagram that is unmatched
// nearly everywhere, and where two match the earlier one wins. Unbound variables and the 40,320
// orders of `permute` are never listed. Most lines stand for only a few cases, though. Those are
// listed and sorted, which makes one diagram of many lines without any merging.

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

#include "rule/tables/diagram_builder.hpp"
#include "rule/tables/table_lines.hpp"

namespace swarlife {
namespace {

class TableCompiler {
 public:
  TableCompiler(const TableLines& table, std::uint64_t memory)
      : table_(table), builder_(table.states, memory) {}

  /// Bound variables count up like an odometer whose fastest wheel has the first name. The order
  /// shows where a symmetry lets two bindings match at once, and is that which Golly's results
  /// show.
  void add(const TableLine& line) {
    if (std::exchange(symmetry_, line.symmetry) != line.symmetry)
      orders_ = line.symmetry.arrangements(table_.neighbours());
    std::vector<std::uint32_t> entries = line.entries;
    std::vector<std::size_t> wheels(line.bound.size());
    for (bool has_more = true; has_more;) {
      for (std::size_t i = 0; i < wheels.size(); ++i) {
        for (const int entry : line.bound[i].entries)
          entries[entry] = line.bound[i].states[wheels[i]];
      }
      add_binding(entries, line.symmetry.permutes);
      has_more = false;
      for (std::size_t i = 0; i < wheels.size() && !has_more; ++i) {
        wheels[i] = (wheels[i] + 1) % line.bound[i].states.size();
        has_more = wheels[i] != 0;
      }
    }
  }

  Diagram finish() {
    append_paths();
    // A cell that nothing matches keeps its state.
    std::array<Id, most_states> same{};
    std::iota(same.begin(), same.end(), 0);
    Id root = builder_.node(same);
    for (; !parts_.empty(); parts_.pop_back()) root = builder_.either(parts_.back(), root);
    return builder_.finish(root, table_.cells);
  }

 private:
  using Id = DiagramBuilder::Id;
  using Path = DiagramBuilder::Path;
  using Neighbours = std::span<const std::uint32_t>;

  Id branch(std::uint32_t set, Id child) { return builder_.branch(table_.sets[set], child); }

  void add_binding(std::span<const std::uint32_t> entries, bool permutes) {
    constexpr double few_cases = 4;
    constexpr std::size_t most_paths = 4096;
    const Neighbours neighbours = entries.subspan(1, table_.neighbours());
    double cases = 1;
    for (const std::uint32_t set : entries) cases *= static_cast<double>(table_.sets[set].size());
    const bool is_listed = !permutes && cases <= few_cases;
    if (!is_listed || paths_.size() > most_paths) append_paths();
    if (is_listed) return list_paths(entries, {}, 0);
    append(branch(entries[0], permutes ? in_any_order(neighbours, entries.back())
                                       : in_orders(neighbours, entries.back())));
  }

  /// For each case of the entries from `cell` on, in each order.
  void list_paths(std::span<const std::uint32_t> entries, Path path, std::size_t cell) {
    if (cell < table_.cells.size()) {
      for (const std::uint8_t state : table_.sets[entries[cell]]) {
        path.cells[cell] = state;
        list_paths(entries, path, cell + 1);
      }
      return;
    }
    for (const std::vector<int>& order : orders_) {
      Path& turned =
          paths_.emplace_back(Path{{path.cells[0]}, static_cast<std::uint8_t>(entries.back())});
      for (std::size_t i = 0; i < order.size(); ++i) turned.cells[1 + i] = path.cells[1 + order[i]];
    }
  }

  void append_paths() {
    if (paths_.empty()) return;
    std::ranges::stable_sort(paths_, {}, &Path::cells);
    append(builder_.of_paths(paths_, 0, table_.cells.size()));
    paths_.clear();
  }

  /// Parts of equal size are joined, as in a binary counter, so each is copied only log n times.
  void append(Id part) {
    for (std::uint64_t carries = appended_++; carries % 2 != 0; carries /= 2) {
      part = builder_.either(parts_.back(), part);
      parts_.pop_back();
    }
    parts_.push_back(part);
  }

  Id in_orders(Neighbours sets, Id state) {
    Id any = DiagramBuilder::unmatched;
    for (const std::vector<int>& order : orders_) {
      Id path = state;
      for (std::size_t i = order.size(); i-- > 0;) path = branch(sets[order[i]], path);
      any = builder_.either(any, path);
    }
    return any;
  }

  /// rest[mask] matches the last cells to the entries in `mask`: the first of those cells to any
  /// one entry, and the others to what is left. Of equal entries only the first is ever taken.
  Id in_any_order(Neighbours entries, Id state) {
    std::array<std::uint32_t, 8> sets{};
    std::ranges::partial_sort_copy(entries, sets);
    unsigned repeats = 0;  // Bit i says that entry i + 1 equals entry i.
    for (std::size_t i = 0; i + 1 < entries.size(); ++i)
      repeats |= sets[i] == sets[i + 1] ? 1 << i : 0;
    const auto can_be_left = [&](unsigned mask) { return ((mask & repeats) << 1 & ~mask) == 0; };
    std::array<Id, 256> rest{state};
    const unsigned all = (1U << entries.size()) - 1;
    for (unsigned mask = 1; mask <= all; ++mask) {
      if (!can_be_left(mask)) continue;
      rest[mask] = DiagramBuilder::unmatched;
      for (std::size_t i = 0; i < entries.size(); ++i) {
        const unsigned others = mask & ~(1U << i);
        if (others == mask || !can_be_left(others)) continue;
        rest[mask] = builder_.either(rest[mask], branch(sets[i], rest[others]));
      }
    }
    return rest[all];
  }

  const TableLines& table_;
  DiagramBuilder builder_;
  std::optional<TableSymmetry> symmetry_;  // Of the last line, with its arrangements.
  std::vector<std::vector<int>> orders_;
  std::vector<Path> paths_;  // Of the lines since the last part.
  std::vector<Id> parts_;
  std::uint64_t appended_ = 0;
};

}  // namespace

Transitions read_table(Section& section, std::uint64_t memory) {
  const TableLines table = read_table_lines(section, memory);
  TableCompiler compiler(table, memory);
  const bool is_hexagonal = table.neighbours() == 6;
  bool isotropic = true;
  bool hex_isotropic = is_hexagonal;
  for (const TableLine& line : table.lines) {
    compiler.add(line);
    isotropic = isotropic && line.symmetry.is_isotropic(table.neighbours());
    hex_isotropic = hex_isotropic && (line.symmetry.permutes || line.symmetry.reflects);
  }
  return {compiler.finish(), isotropic, hex_isotropic,
          is_hexagonal ? CellShape::hexagon : CellShape::square};
}

}  // namespace swarlife
