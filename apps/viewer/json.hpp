#pragma once

// What the page reads; page/server.js has the types.

#include <cstdint>
#include <optional>
#include <ranges>
#include <string>

#include "support/json.hpp"
#include "viewer/drafts.hpp"
#include "viewer/http.hpp"
#include "viewer/player.hpp"

namespace swarlife::viewer {

HttpResponse json_response(const Json& json);

Json state_json(const Player::Update& update, std::uint64_t snapshot_id,
                const std::string& draft_failure);

/// Made printable.
Json json_of(const std::string& line);
Json json_of(const BigInt& number);
using swarlife::json_of;
Json json_of(const Selection& selection);
Json json_of(const Progress& progress);
Json json_of(const Caption& caption);
Json json_of(const Drafts::Entry& draft);
Json json_of(const PopulationRecord::Sample& sample);

template <typename Value>
Json json_of(const std::optional<Value>& value) {
  return value ? json_of(*value) : Json();
}

template <std::ranges::range Values>
Json json_of(const Values& values) {
  Json list = Json::array();
  for (const auto& value : values) list.push_back(json_of(value));
  return list;
}

}  // namespace swarlife::viewer
