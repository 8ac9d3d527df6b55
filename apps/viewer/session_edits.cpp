// How a session changes cells: strokes, rules, the selection and the floating pattern.

#include <fmt/core.h>

#include <algorithm>

#include "pattern/access.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "viewer/session.hpp"
#include "viewer/stored_pattern.hpp"

namespace swarlife::viewer {
namespace {

Pattern cleared(const Pattern& pattern, const Box& box) {
  return pattern - pattern.cropped(box).occupied();
}

/// With its middle at (0, 0), as a file's pattern lies on a bounded grid.
Pattern centred(const Pattern& pattern) {
  const Box box = pattern.occupied().bounding_box().value_or(Box{});
  return pattern.translated(-box.x - box.width / 2, -box.y - box.height / 2);
}

BigInt cells_on(const Grid& grid, const Pattern& pattern) {
  return cropped_to_grid(pattern.occupied(), grid).population();
}

void require_state(const Rule& rule, int state) {
  if (state >= rule.states()) throw Error(fmt::format("{} has no state {}", rule.text(), state));
}

Box part_on(const Grid& grid, const Box& box) {
  const Cell corner = corner_of(grid);
  Box whole = box;
  if (grid.width > 0) whole = {corner.x, whole.y, grid.width, whole.height};
  if (grid.height > 0) whole = {whole.x, corner.y, whole.width, grid.height};
  return intersection(box, whole);
}

}  // namespace

void Session::change(const Pattern& cells) { change(cells, timeline_.present().rule); }

void Session::change(const Pattern& cells, const Rule& rule) {
  const Moment& present = timeline_.present();
  const Pattern whole = cells.under(rule);
  const Pattern kept = cropped_to_grid(whole, rule.grid());
  if (is_bounded(rule.grid())) {
    const BigInt lost = whole.occupied().population() - kept.occupied().population();
    if (lost > 0) notices_.push_back("Cells outside the grid were dropped: " + with_commas(lost));
  }
  if (rule.text() == present.rule.text() && kept.same_states(present.pattern)) return;
  timeline_.edit(counted({kept, rule, present.generation, present.caption, present.record}));
  show_change();
}

void Session::set_rule(const Rule& rule) {
  if (rule.text() == timeline_.present().rule.text()) return;
  Pattern cells = timeline_.present().pattern.under(rule);
  if (!rule.has_marks() && !cells.same_states(timeline_.present().pattern)) {
    notices_.emplace_back("The marks were dropped.");
  }
  const Grid& grid = rule.grid();
  if (is_bounded(grid) && cells_on(grid, centred(cells)) > cells_on(grid, cells)) {
    cells = centred(cells);
    notices_.emplace_back("The pattern was moved to the middle of the grid.");
  }
  change(cells, rule);
}

void Session::draw(const BigInt& x, const BigInt& y, std::span<const Cell> cells, int state) {
  require_state(timeline_.present().rule, state);
  change(timeline_.present().pattern.painted(Pattern::from_cells(cells).translated(x, y), state));
}

Box Session::selected() const {
  const std::optional<Box>& selection = timeline_.selection();
  if (!selection) throw Error("select some cells first");
  return *selection;
}

void Session::select(const Box& box) {
  if (is_empty(box)) throw Error("a selection must have a width and a height");
  timeline_.select(box);
}

void Session::select_all() { timeline_.select(status_.snapshot->extent); }

void Session::deselect() { timeline_.select(std::nullopt); }

void Session::clear_selection() { change(cleared(timeline_.present().pattern, selected())); }

void Session::crop_to_selection() { change(timeline_.present().pattern.cropped(selected())); }

void Session::fill_selection(int state, std::uint64_t seed) {
  constexpr std::int64_t longest_side = 1'000'000'000;
  const Moment& present = timeline_.present();
  require_state(present.rule, state);
  const Box box = part_on(present.rule.grid(), selected());
  if (is_empty(box)) throw Error("the selection lies outside the grid");
  if (std::max(box.width, box.height) > longest_side) {
    throw Error("the selection is too large to fill");
  }
  const Pattern soup = Pattern::soup(box.width.get_si(), box.height.get_si(), 0.5, seed);
  const Pattern cells = stored_pattern(soup, keeping_budget()).translated(box.x, box.y);
  change(cleared(present.pattern, box).painted(cells, state));
}

void Session::move_selection(const BigInt& dx, const BigInt& dy) {
  const Box box = selected();
  const Pattern& cells = timeline_.present().pattern;
  change(cleared(cells, box) | cells.cropped(box).translated(dx, dy));
  timeline_.select(translated(box, dx, dy));
}

void Session::turn(Orientation orientation) {
  if (status_.floating) {
    Moment moment = floating();
    moment.pattern = moment.pattern.oriented(orientation);
    return show_floating(moment);
  }
  const Box box = selected();
  const Box turned = oriented(box, orientation);
  // Halves are rounded towards 0, so that a turn and the next one cancel each other's error.
  const BigInt dx = box.x + (box.width - turned.width) / 2 - turned.x;
  const BigInt dy = box.y + (box.height - turned.height) / 2 - turned.y;
  const Pattern& cells = timeline_.present().pattern;
  change(cleared(cells, box) | cells.cropped(box).oriented(orientation).translated(dx, dy));
  timeline_.select(translated(turned, dx, dy));
}

/// Under the board's rule, which may have changed since it was pasted.
Moment Session::floating() const {
  if (!status_.floating) throw Error("paste a pattern first");
  Moment moment = status_.floating->moment;
  moment.rule = timeline_.present().rule.without_grid();
  moment.pattern = moment.pattern.under(moment.rule);
  return moment;
}

void Session::show_floating(const Moment& moment) {
  status_.floating = std::make_shared<const Snapshot>(moment);
  ++status_.floating_changes;
}

void Session::paste(const Moment& pasted) {
  const Moment& present = timeline_.present();
  const Rule rule = present.rule.without_grid();
  const bool has_its_states = pasted.pattern.highest_state() < rule.states();
  const Pattern cells = has_its_states ? pasted.pattern.under(rule) : pasted.pattern.live();
  if (pasted.rule.without_grid() != rule) {
    notices_.push_back(fmt::format(
        "It came in {}, and the board runs {}.{} Replace keeps its rule.", pasted.rule.text(),
        rule.text(), has_its_states ? "" : " Only its live cells can be put down."));
  }
  show_floating({centred(cells), rule, present.generation, pasted.caption});
  pasted_ = pasted;
  ++status_.pastes;
}

void Session::advance_floating() {
  Moment moment = floating();
  Universe universe(moment.pattern, moment.rule, moment.generation,
                    {.threads = 1, .memory = options_.memory, .follow_marks = true});
  universe.advance(1);
  moment.pattern = universe.pattern();
  moment.generation = universe.generation();
  show_floating(moment);
}

void Session::put_down(const BigInt& x, const BigInt& y) {
  change(timeline_.present().pattern | floating().pattern.translated(x, y));
  discard_floating();
}

void Session::discard_floating() {
  status_.floating = nullptr;
  pasted_.reset();
}

void Session::replace_with_floating() {
  if (!pasted_) throw Error("paste a pattern first");
  load(*pasted_);
}

}  // namespace swarlife::viewer
