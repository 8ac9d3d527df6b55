#include "viewer/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::viewer {
namespace {

Json grid_json(const Grid& grid) {
  const Cell corner = corner_of(grid);
  return {{"x", corner.x}, {"y", corner.y}, {"width", grid.width}, {"height", grid.height}};
}

Json colours_json(const Rule& rule) {
  Json list = Json::array();
  if (!is_drawn_in_colour(rule)) return list;
  for (const auto& [red, green, blue] : rule.colours()) {
    list.push_back(fmt::format("#{:02x}{:02x}{:02x}", red, green, blue));
  }
  return list;
}

Json floating_json(const Status& status) {
  if (!status.floating) return {};
  return {{"paste", status.pastes},
          {"changes", status.floating_changes},
          {"extent", json_of(status.floating->extent)}};
}

}  // namespace

HttpResponse json_response(const Json& json) { return {200, "application/json", json_text(json)}; }

Json state_json(const Player::Update& update, std::uint64_t snapshot_id,
                const std::string& draft_failure) {
  const Status& status = update.status;
  const Snapshot& snapshot = *status.snapshot;
  const Moment& moment = snapshot.moment;
  constexpr std::array shape_names{"square", "hexagon", "triangle"};
  const Json speed{{"level", status.speed},
                   {"slowest", slowest_speed},
                   {"doubling", doubling_speed},
                   {"step", status.step.get_str()}};
  return {{"version", update.version},
          {"snapshot", snapshot_id},
          {"pattern", moment.caption->serial},
          {"changes", status.changes},
          {"generation", moment.generation.get_str()},
          {"first_generation", status.first_generation.get_str()},
          {"population", snapshot.population.get_str()},
          {"bbox", json_of(snapshot.bounding_box)},
          {"extent", json_of(snapshot.extent)},
          {"selection", json_of(status.selection)},
          {"floating", floating_json(status)},
          {"target", json_of(status.target)},
          {"colours", colours_json(moment.rule)},
          {"rule", moment.rule.text()},
          {"cell_shape", shape_names.at(static_cast<std::size_t>(moment.rule.cell_shape()))},
          {"has_parity", moment.rule.has_parity()},
          {"grid", grid_json(moment.rule.grid())},
          {"engine", status.engine},
          {"playing", status.playing},
          {"speed", speed},
          {"rate", status.rate},
          {"overlay", status.overlay},
          {"can_undo", status.can_undo},
          {"can_redo", status.can_redo},
          {"failure", status.failure},
          {"draft_failure", printable(draft_failure)},
          {"busy", json_of(update.busy)}};
}

Json json_of(const std::string& line) { return printable(line); }

Json json_of(const BigInt& number) { return number.get_str(); }

Json json_of(const Selection& selection) { return json_of(selection.box); }

Json json_of(const Progress& progress) {
  return {
      {"fraction", progress.fraction},
      {"generation", progress.generation.get_str()},
      {"memory", progress.memory == 0 ? "" : format_bytes(static_cast<double>(progress.memory))}};
}

Json json_of(const Caption& caption) {
  constexpr std::size_t most_lines = 5000;
  const std::span comments(caption.comments);
  return {{"name", printable(caption.name)},
          {"comments", json_of(comments.first(std::min(comments.size(), most_lines)))}};
}

Json json_of(const Drafts::Entry& draft) {
  return {{"id", draft.id}, {"name", printable(draft.name)}, {"seconds_old", draft.seconds_old}};
}

Json json_of(const PopulationRecord::Sample& sample) {
  return Json::array(
      {sample.generation.get_str(), sample.population.get_str(), sample.follows_gap});
}

}  // namespace swarlife::viewer
