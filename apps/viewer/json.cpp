#include "viewer/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/json.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/raster.hpp"

namespace swarlife::viewer {
namespace {

HttpResponse response_of(const Json& json) { return {200, "application/json", json_text(json)}; }

Json json_of(const Box& box) {
  return {{"x", box.x.get_str()},
          {"y", box.y.get_str()},
          {"width", box.width.get_str()},
          {"height", box.height.get_str()}};
}

Json json_of(const Selection& selection) { return json_of(selection.box); }

Json json_of(const BigInt& number) { return number.get_str(); }

Json json_of(const Grid& grid) {
  const Cell corner = corner_of(grid);
  return {{"x", corner.x}, {"y", corner.y}, {"width", grid.width}, {"height", grid.height}};
}

Json json_of(const Player::Busy& busy) {
  return {{"fraction", busy.fraction},
          {"generation", busy.generation.get_str()},
          {"memory", busy.memory == 0 ? "" : format_bytes(static_cast<double>(busy.memory))}};
}

Json json_of(std::span<const std::string> lines) {
  Json list = Json::array();
  for (const std::string& line : lines) list.push_back(printable(line));
  return list;
}

template <typename Value>
Json json_or_null(const std::optional<Value>& value) {
  return value ? json_of(*value) : Json();
}

Json json_of(const std::vector<ObjectKind>& kinds) {
  Json list = Json::array();
  for (const ObjectKind& kind : kinds) {
    Json places = Json::array();
    for (const Box& box : kind.places) places.push_back(json_of(box));
    list.push_back({{"apgcode", kind.apgcode},
                    {"name", kind.name},
                    {"count", std::to_string(kind.count)},
                    {"picture", json_of(kind.picture)},
                    {"places", places}});
  }
  return list;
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
          {"extent", json_or_null(status.floating->extent)}};
}

}  // namespace

HttpResponse state_json(const Player::Update& update, std::uint64_t snapshot_id,
                        const std::string& draft_failure) {
  const Status& status = update.status;
  const Snapshot& snapshot = *status.snapshot;
  const Moment& moment = snapshot.moment;
  constexpr std::array shape_names{"square", "hexagon", "triangle"};
  const Json speed{{"level", status.speed},
                   {"slowest", slowest_speed},
                   {"doubling", doubling_speed},
                   {"step", status.step.get_str()}};
  return response_of(
      {{"version", update.version},
       {"snapshot", snapshot_id},
       {"pattern", moment.caption->serial},
       {"changes", status.changes},
       {"generation", moment.generation.get_str()},
       {"first_generation", status.first_generation.get_str()},
       {"population", snapshot.population.get_str()},
       {"bbox", json_or_null(snapshot.bounding_box)},
       {"extent", json_or_null(snapshot.extent)},
       {"selection", json_or_null(status.selection)},
       {"floating", floating_json(status)},
       {"target", json_or_null(status.target)},
       {"colours", colours_json(moment.rule)},
       {"rule", moment.rule.text()},
       {"cell_shape", shape_names.at(static_cast<std::size_t>(moment.rule.cell_shape()))},
       {"has_parity", moment.rule.has_parity()},
       {"grid", json_of(moment.rule.grid())},
       {"engine", status.engine},
       {"playing", status.playing},
       {"speed", speed},
       {"rate", status.rate},
       {"overlay", status.overlay},
       {"can_undo", status.can_undo},
       {"can_redo", status.can_redo},
       {"failure", status.failure},
       {"draft_failure", printable(draft_failure)},
       {"busy", json_or_null(update.busy)}});
}

HttpResponse caption_json(const Caption& caption) {
  constexpr std::size_t most_lines = 5000;
  const std::span comments(caption.comments);
  return response_of(
      {{"name", printable(caption.name)},
       {"comments", json_of(comments.first(std::min(comments.size(), most_lines)))}});
}

HttpResponse drafts_json(std::span<const Drafts::Entry> drafts) {
  Json list = Json::array();
  for (const auto& [id, name, seconds_old] : drafts) {
    list.push_back({{"id", id}, {"name", printable(name)}, {"seconds_old", seconds_old}});
  }
  return response_of(list);
}

HttpResponse lines_json(std::span<const std::string> lines) { return response_of(json_of(lines)); }

HttpResponse box_json(const std::optional<Box>& box) { return response_of(json_or_null(box)); }

HttpResponse record_json(const PopulationRecord& record) {
  Json list = Json::array();
  for (const auto& [generation, population, follows_gap] : record.samples()) {
    list.push_back(Json::array({generation.get_str(), population.get_str(), follows_gap}));
  }
  return response_of(list);
}

HttpResponse findings_json(const Findings& findings) {
  return response_of({{"generation", findings.generation.get_str()},
                      {"lines", json_of(findings.lines)},
                      {"objects", json_of(findings.objects)},
                      {"objects_generation", json_or_null(findings.objects_generation)},
                      {"emits", json_of(findings.emits)}});
}

}  // namespace swarlife::viewer
