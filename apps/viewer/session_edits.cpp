// How a session changes cells: strokes, rules, the selection and the floating pattern.

#include <fmt/core.h>

#include <algorithm>

#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/placement.hpp"
#include "swarlife/storage.hpp"
#include "viewer/session.hpp"

namespace swarlife::viewer {
namespace {

Pattern cleared(const Pattern& pattern, const Box& box) {
  return pattern - pattern.cropped(box).occupied();
}

Box extent_of(const Pattern& pattern) { return pattern.occupied().bounding_box().value_or(Box{}); }

/// Oriented and then moved, and by a cell more if the rule's parity calls for it.
Piece carried(const Rule& rule, const Piece& piece, const BigInt& dx, const BigInt& dy,
              Orientation orientation = Orientation::identity) {
  const Cell more = rule.parity_correction(is_odd(dx) ? 1 : 0, is_odd(dy) ? 1 : 0, orientation);
  return piece.oriented(orientation).translated(dx + more.x, dy + more.y);
}

/// With its middle at (0, 0), as a file's pattern lies on a bounded grid, or as near as it may be.
Pattern centred_under(const Rule& rule, const Pattern& pattern) {
  const Box box = extent_of(pattern);
  return carried(rule, {pattern, box}, -box.x - box.width / 2, -box.y - box.height / 2).cells;
}

/// About the middle of its box.
Piece turned_in_place(const Rule& rule, const Piece& piece, Orientation orientation) {
  const Box& box = piece.box;
  const Box turned = oriented(box, orientation);
  // Halves are rounded towards 0, so that a turn and the next one cancel each other's error.
  return carried(rule, piece, box.x + (box.width - turned.width) / 2 - turned.x,
                 box.y + (box.height - turned.height) / 2 - turned.y, orientation);
}

BigInt cells_on(const Grid& grid, const Pattern& pattern) {
  return cropped_to_grid(pattern.occupied(), grid).population();
}

void require_state(const Rule& rule, int state) {
  if (state >= rule.states()) throw Error(fmt::format("{} has no state {}", rule.text(), state));
}

}  // namespace

Pattern Session::kept_on_grid(const Pattern& cells, const Rule& rule) {
  if (!is_bounded(rule.grid())) return cells;
  Pattern kept = cropped_to_grid(cells, rule.grid());
  const BigInt lost = cells.occupied().population() - kept.occupied().population();
  if (lost > 0) notices_.push_back("Cells outside the grid were dropped: " + with_commas(lost));
  return kept;
}

void Session::change(const Pattern& cells) { change(cells, timeline_.present().rule); }

void Session::change(const Pattern& cells, const Rule& rule) {
  const Moment& present = timeline_.present();
  const Pattern kept = kept_on_grid(cells.under(rule), rule);
  if (rule.text() == present.rule.text() && kept.same_states(present.pattern)) return;
  timeline_.edit(counted({kept, rule, present.generation, present.caption, present.record, true}));
  ++status_.edits;
  show_change();
}

void Session::place(const Piece& piece, const Pattern& ground) {
  change(ground | wrapped_onto_grid(piece.cells, timeline_.present().rule.grid()));
  timeline_.select(Selection{piece.box, Lift{piece.cells, ground}});
}

void Session::set_rule(const Rule& rule) {
  if (rule.text() == timeline_.present().rule.text()) return;
  Pattern cells = timeline_.present().pattern.under(rule);
  if (!rule.has_marks() && !cells.same_states(timeline_.present().pattern)) {
    notices_.emplace_back("The marks were dropped.");
  }
  const Grid& grid = rule.grid();
  if (is_bounded(grid) && cells_on(grid, centred_under(rule, cells)) > cells_on(grid, cells)) {
    cells = centred_under(rule, cells);
    notices_.emplace_back("The pattern was moved to the middle of the grid.");
  }
  change(cells, rule);
}

void Session::draw(const BigInt& x, const BigInt& y, std::span<const Cell> cells, int state) {
  require_state(timeline_.present().rule, state);
  change(timeline_.present().pattern.painted(Pattern::from_cells(cells).translated(x, y), state));
}

const Selection& Session::selected() const {
  if (!pasted_.empty()) throw Error("put the paste down first");
  const std::optional<Selection>& selection = timeline_.selection();
  if (!selection) throw Error("select some cells first");
  return *selection;
}

Lift Session::lifted() const {
  const auto& [box, lift] = selected();
  const Pattern& cells = timeline_.present().pattern;
  return lift ? *lift : Lift{cells.cropped(box), cleared(cells, box)};
}

void Session::select(const Box& box) {
  if (is_empty(box)) throw Error("a selection must have a width and a height");
  timeline_.select(Selection{box});
}

void Session::select_all() {
  const std::optional<Box>& extent = status_.snapshot->extent;
  if (extent) return select(*extent);
  deselect();
}

void Session::deselect() { timeline_.deselect(); }

void Session::clear_selection() {
  if (!pasted_.empty()) return discard_floating();
  change(lifted().ground);
  select(Box(selected().box));
}

void Session::crop_to_selection() { place({lifted().cells, selected().box}, {}); }

void Session::fill_selection(int state, std::uint64_t seed) {
  constexpr std::int64_t longest_side = 1'000'000'000;
  const Moment& present = timeline_.present();
  require_state(present.rule, state);
  const Box box = part_on(present.rule.grid(), selected().box);
  if (is_empty(box)) throw Error("the selection lies outside the grid");
  if (std::max(box.width, box.height) > longest_side) {
    throw Error("the selection is too large to fill");
  }
  const Pattern soup = Pattern::soup(box.width.get_si(), box.height.get_si(), 0.5, seed);
  require_memory("the pattern", storage_bytes(soup), keeping_budget());
  const Pattern cells = as_tree(soup).translated(box.x, box.y);
  place({Pattern().painted(cells, state).under(present.rule), selected().box}, lifted().ground);
}

void Session::move_selection(const BigInt& dx, const BigInt& dy) {
  const Lift lift = lifted();
  const Rule& rule = timeline_.present().rule;
  place(brought_onto(rule.grid(), carried(rule, {lift.cells, selected().box}, dx, dy)),
        lift.ground);
}

void Session::turn(Orientation orientation) {
  if (pasted_.empty()) {
    const Lift lift = lifted();
    return place(
        turned_in_place(timeline_.present().rule, {lift.cells, selected().box}, orientation),
        lift.ground);
  }
  auto [shown, own] = floating();
  shown.pattern = carried(shown.rule, {shown.pattern, {}}, 0, 0, orientation).cells;
  own.pattern = turned_in_place(own.rule, {own.pattern, extent_of(own.pattern)}, orientation).cells;
  change_floating({shown, own});
}

/// It is shown under the board's rule, which may have changed since it was pasted.
Session::Pasted Session::floating() const {
  if (pasted_.empty()) throw Error("paste a pattern first");
  auto [shown, own] = pasted_.back();
  shown.rule = timeline_.present().rule.without_grid();
  shown.pattern = shown.pattern.under(shown.rule);
  return {shown, own};
}

void Session::change_floating(const Pasted& pasted) {
  constexpr std::size_t most_kept = 64;
  if (pasted_.size() == most_kept) pasted_.erase(pasted_.begin() + 1);
  pasted_.push_back(pasted);
  pasted_undone_.clear();
  show_floating();
}

void Session::show_floating() {
  if (pasted_.empty()) return discard_floating();
  status_.floating = std::make_shared<const Snapshot>(pasted_.back().shown);
  ++status_.floating_changes;
}

void Session::paste(const Moment& pasted) {
  const Moment& present = timeline_.present();
  const Rule rule = present.rule.without_grid();
  const bool has_its_states = pasted.pattern.highest_state() < rule.states();
  Pattern cells = has_its_states ? pasted.pattern.under(rule) : pasted.pattern.live();
  // Margolus blocks shift with each generation, which a diagonal step makes up for.
  if (is_odd(pasted.generation - present.generation) && !rule.keeps_parity(0, 0, 1) &&
      rule.keeps_parity(1, 1, 1)) {
    cells = cells.translated(1, 1);
  }
  if (pasted.rule != present.rule) {
    notices_.push_back(fmt::format(
        "It came in {}, and the board runs {}.{} Replace board keeps its rule.", pasted.rule.text(),
        present.rule.text(), has_its_states ? "" : " Only its live cells can be put down."));
  }
  discard_floating();
  change_floating({{centred_under(rule, cells), rule, present.generation, pasted.caption}, pasted});
  ++status_.pastes;
}

void Session::advance_floating() {
  Pasted pasted = floating();
  for (Moment* moment : {&pasted.shown, &pasted.own}) {
    const Pattern cells = wrapped_onto_grid(moment->pattern, moment->rule.grid());
    Universe universe(cells, moment->rule, moment->generation,
                      {.threads = 1, .memory = options_.memory, .follow_marks = true});
    universe.advance(1);
    moment->pattern = universe.pattern();
    moment->generation = universe.generation();
  }
  change_floating(pasted);
}

void Session::put_down(const BigInt& x, const BigInt& y) {
  const Moment shown = floating().shown;
  const Pattern cells = carried(shown.rule, {shown.pattern, {}}, x, y).cells;
  const Box box = extent_of(cells);
  const Moment present = timeline_.present();
  if (!is_empty(box)) place(brought_onto(present.rule.grid(), {cells, box}), present.pattern);
  discard_floating();
}

void Session::discard_floating() {
  status_.floating = nullptr;
  pasted_.clear();
  pasted_undone_.clear();
}

void Session::replace_with_floating() {
  if (pasted_.empty()) throw Error("paste a pattern first");
  Moment own = pasted_.back().own;
  own.pattern = kept_on_grid(wrapped_onto_grid(own.pattern, own.rule.grid()), own.rule);
  load(own);
}

}  // namespace swarlife::viewer
