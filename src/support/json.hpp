#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace swarlife {

/// Keeps its keys in the order of their insertion.
using Json = nlohmann::ordered_json;

/// On one line. Users' text may hold any bytes, and those that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace swarlife
