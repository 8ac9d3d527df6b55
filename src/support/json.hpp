#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "swarlife/geometry.hpp"

namespace swarlife {

/// Keeps its keys in the order of their insertion.
using Json = nlohmann::ordered_json;

/// Its numbers are strings, since many readers of JSON keep only 53 bits of one.
inline Json json_of(const Box& box) {
  return {{"x", box.x.get_str()},
          {"y", box.y.get_str()},
          {"width", box.width.get_str()},
          {"height", box.height.get_str()}};
}

/// On one line. Users' text may hold any bytes, and those that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace swarlife
