#include "viewer/request.hpp"

#include <fmt/core.h>

#include <charconv>

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife::viewer {
namespace {

std::int64_t integer_within(const HttpRequest& request, std::string_view name, std::int64_t least,
                            std::int64_t most) {
  const BigInt value = integer_of(request, name);
  if (value < least || value > most) {
    throw Error(fmt::format("'{}' must be from {} to {}", name, least, most));
  }
  return value.get_si();
}

}  // namespace

const std::string& text_of(const HttpRequest& request, std::string_view name) {
  const auto found = request.parameters.find(name);
  if (found == request.parameters.end()) throw Error(fmt::format("the request lacks '{}'", name));
  return found->second;
}

BigInt integer_of(const HttpRequest& request, std::string_view name) {
  BigInt value;
  if (value.set_str(text_of(request, name), 10) != 0 || bit_length(value) > 2 * max_tree_level) {
    throw Error(fmt::format("'{}' must be a whole number", name));
  }
  return value;
}

bool asks_for(const HttpRequest& request, std::string_view name) {
  return request.parameters.contains(name) && text_of(request, name) == "true";
}

int integer_of(const HttpRequest& request, std::string_view name, int least, int most) {
  return static_cast<int>(integer_within(request, name, least, most));
}

std::uint64_t id_of(const HttpRequest& request, std::string_view name) {
  return integer_within(request, name, 0, low_bits(53));
}

Box box_of(const HttpRequest& request) {
  return {integer_of(request, "x"), integer_of(request, "y"), integer_of(request, "width"),
          integer_of(request, "height")};
}

Viewport viewport_of(const HttpRequest& request) {
  constexpr int longest_side = 10'000;
  return {integer_of(request, "x"), integer_of(request, "y"),
          integer_of(request, "shift", 0, max_tree_level),
          integer_of(request, "width", 1, longest_side),
          integer_of(request, "height", 1, longest_side)};
}

std::vector<Cell> stroke_of(const HttpRequest& request) {
  constexpr std::size_t most_cells = 100'000;
  std::string_view text = trimmed(request.body);
  const auto take_number = [&] {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{}) throw Error("a stroke must be pairs of whole numbers");
    text = trimmed(text.substr(end - text.data()));
    return number;
  };
  std::vector<Cell> cells;
  for (; !text.empty(); cells.push_back({take_number(), take_number()})) {
    if (cells.size() == most_cells) throw Error("the stroke is too long");
  }
  return cells;
}

}  // namespace swarlife::viewer
