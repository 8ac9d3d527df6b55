#pragma once

// The values in a request. Each function throws Error on one that is missing or wrong.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "swarlife/raster.hpp"
#include "viewer/http.hpp"

namespace swarlife::viewer {

const std::string& text_of(const HttpRequest& request, std::string_view name);

/// Whether the parameter is there and `true`.
bool asks_for(const HttpRequest& request, std::string_view name);

BigInt integer_of(const HttpRequest& request, std::string_view name);
int integer_of(const HttpRequest& request, std::string_view name, int least, int most);

/// From 0 to what the page can count exactly.
std::uint64_t id_of(const HttpRequest& request, std::string_view name);

Box box_of(const HttpRequest& request);
Viewport viewport_of(const HttpRequest& request);

/// From the body: pairs of numbers, with blanks between all.
std::vector<Cell> stroke_of(const HttpRequest& request);

}  // namespace swarlife::viewer
