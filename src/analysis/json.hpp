#pragma once

#include <string_view>
#include <utility>

#include "support/json.hpp"

namespace swarlife::inline analysis {

/// Adds a key that is known to be new, without a search through all the others.
inline void add_field(Json& object, std::string_view key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(key, std::move(value));
}

/// An empty object with room, since growing would copy every key and value.
inline Json json_object(std::size_t fields) {
  Json object(Json::value_t::object);
  object.get_ref<Json::object_t&>().reserve(fields);
  return object;
}

}  // namespace swarlife::inline analysis
