#pragma once

// What a Rule holds beyond the two-state 3x3 table: one subclass for each family.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "rule/table.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

constexpr int most_states = 256;

/// The budget for compiling a rule where none is given. A table may take a 64th of it.
constexpr std::uint64_t usual_rule_memory = std::uint64_t{16} << 30;

/// State 0, where a rule names no colour for it.
constexpr Colour dead_colour{48, 48, 48};

/// A cell in an array of states, with room for the rule's range all round it.
struct Neighbourhood {
  const std::uint8_t* centre;
  std::ptrdiff_t pitch;  ///< From one row to the next.

  [[nodiscard]] std::uint8_t at(int dx, int dy) const { return centre[dy * pitch + dx]; }
};

/// What repeats across the plane under a rule.
enum class Tiling {
  cells,
  triangles,  ///< Cells differ by whether x + y is even.
  blocks,     ///< Margolus: a 2x2 block starts where x and y have the generation's parity.
};

struct RuleFacts {
  Rule::Family family = Rule::Family::two_state;
  std::string name{};       ///< The canonical spelling, without a grid.
  std::string base_name{};  ///< That of the two-state rule underneath, if there is one.
  int states = 2;
  int range = 1;
  bool isotropic = false;         ///< Known to act alike in all eight orientations.
  std::vector<Colour> colours{};  ///< One for each state.
  std::string source{};           ///< The text of the rule's file, if it has one, from `@RULE` on.
  bool is_installed = false;   ///< The file came with Golly, so saved patterns need not carry it.
  bool hex_isotropic = false;  ///< Known to act alike in all twelve orientations of a hexagon.
  CellShape cell_shape = CellShape::square;
  Tiling tiling = Tiling::cells;
  bool takes_turns = false;  ///< Even and odd generations differ by more than the tiling.
  bool is_known_to_golly = true;
  bool has_live_background = false;  ///< B0: the stored cells are those that differ from it.
};

/// Immutable, and shared between threads.
class RuleDefinition {
 public:
  explicit RuleDefinition(RuleFacts facts) : facts_(std::move(facts)) {}
  RuleDefinition(const RuleDefinition&) = delete;
  RuleDefinition& operator=(const RuleDefinition&) = delete;
  virtual ~RuleDefinition() = default;

  [[nodiscard]] const RuleFacts& facts() const { return facts_; }

  /// The centre's next state, worked out in the plainest way: this is what engines are held to.
  [[nodiscard]] virtual std::uint8_t next(Neighbourhood cells) const = 0;

  /// What applies from odd generations. Only B0 and alternating rules have another.
  [[nodiscard]] virtual const RuleDefinition& on_odd_generations() const { return *this; }

  /// `other` has the same family, states and two-state table.
  [[nodiscard]] virtual bool acts_like(const RuleDefinition& other) const {
    return facts_.name == other.facts_.name && facts_.source == other.facts_.source;
  }

 private:
  RuleFacts facts_;
};

struct RuleAccess {
  /// A rule on the unbounded plane. Tables and Larger than Life have no `base`.
  static Rule make(std::shared_ptr<const RuleDefinition> definition, const Table& base = {});

  /// A two-state rule on the unbounded plane.
  static Rule make(const Table& table, std::string name, CellShape shape = CellShape::square,
                   bool is_known_to_golly = true);

  /// Two two-state rules without B0 that take turns.
  static Rule alternating(const Rule& first, const Rule& second, std::string name);

  /// The table of odd generations, if the rule is such a pair.
  static const Table* second_table(const Rule& rule) { return rule.second_table_.get(); }

  /// Whether Golly reads the rule's text, or the file that goes with it.
  static bool is_known_to_golly(const Rule& rule) { return rule.is_known_to_golly_; }

  static Rule on_grid(const Rule& rule, const Grid& grid);

  /// Null for Family::two_state.
  static const std::shared_ptr<const RuleDefinition>& definition(const Rule& rule);
};

/// The words for a cell in a state that the rule does not have.
std::string lack_of_state(const Rule& rule, int state);

/// Golly's default: dead_colour, then even steps from `first` to `last`.
std::vector<Colour> gradient_colours(int states, Colour first = {255, 0, 0},
                                     Colour last = {255, 255, 0});

}  // namespace swarlife
