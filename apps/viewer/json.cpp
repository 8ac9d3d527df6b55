#include "viewer/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife::viewer {
namespace {

using Json = nlohmann::json;

HttpResponse response_of(const Json& json) {
  return {200, "application/json", json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

Json json_of(const Box& box) {
  return {{"x", box.x.get_str()},
          {"y", box.y.get_str()},
          {"width", box.width.get_str()},
          {"height", box.height.get_str()}};
}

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

}  // namespace

HttpResponse state_json(const Player::Update& update, std::uint64_t snapshot_id) {
  const Status& status = update.status;
  const Snapshot& snapshot = *status.snapshot;
  const Moment& moment = snapshot.moment;
  const Json speed{{"level", status.speed},
                   {"slowest", slowest_speed},
                   {"doubling", doubling_speed},
                   {"step", status.step.get_str()}};
  return response_of({{"version", update.version},
                      {"snapshot", snapshot_id},
                      {"pattern", moment.caption->serial},
                      {"changes", status.changes},
                      {"generation", moment.generation.get_str()},
                      {"first_generation", status.first_generation.get_str()},
                      {"population", snapshot.population.get_str()},
                      {"bbox", snapshot.bounding_box ? json_of(*snapshot.bounding_box) : Json()},
                      {"rule", moment.rule.text()},
                      {"grid", json_of(moment.rule.grid())},
                      {"engine", status.engine},
                      {"playing", status.playing},
                      {"speed", speed},
                      {"rate", status.rate},
                      {"overlay", status.overlay},
                      {"can_undo", status.can_undo},
                      {"can_redo", status.can_redo},
                      {"failure", status.failure},
                      {"busy", update.busy ? json_of(*update.busy) : Json()}});
}

HttpResponse caption_json(const Caption& caption) {
  constexpr std::size_t most_lines = 5000;
  const std::span comments(caption.comments);
  return response_of(
      {{"name", printable(caption.name)},
       {"comments", json_of(comments.first(std::min(comments.size(), most_lines)))}});
}

HttpResponse lines_json(std::span<const std::string> lines) { return response_of(json_of(lines)); }

HttpResponse export_json(const std::string& text, std::span<const std::string> messages) {
  return response_of({{"text", text}, {"messages", json_of(messages)}});
}

}  // namespace swarlife::viewer
