// The body of an apgcode cuts the pattern into strips five rows high. Each column of a strip is
// one base-32 digit, top cell first; w, x and y abbreviate empty columns and z starts a new strip.

#include "formats/apgcode.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "formats/reading.hpp"
#include "pattern/builder.hpp"
#include "swarlife/apgcode.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

constexpr std::string_view alphabet = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr int strip_height = 5;
constexpr std::int64_t longest_gap = 39;
constexpr std::int64_t longest_coded_side = 1'000'000;
constexpr std::size_t longest_code = 1'000'000;

Pattern decode_body(std::string_view body) {
  Canvas canvas;
  Cell next;
  for (; !body.empty(); body.remove_prefix(1)) {
    const std::size_t value = alphabet.find(body[0]);
    if (body[0] == '_') throw Error("the apgcode has layers, so it is a multi-state pattern");
    if (body[0] == 'z') {
      next = {0, next.y + strip_height};
    } else if (body[0] == 'y') {
      body.remove_prefix(1);
      if (body.empty() || body[0] == '_') throw Error("the apgcode is truncated: it ends in 'y'");
      next.x += 4 + static_cast<std::int64_t>(alphabet.find(body[0]));
    } else if (body[0] == 'w' || body[0] == 'x') {
      next.x += body[0] == 'w' ? 2 : 3;
    } else {
      for (std::size_t bits = value; bits != 0; bits &= bits - 1) {
        canvas.set({next.x, next.y + std::countr_zero(bits)});
      }
      ++next.x;
    }
  }
  return canvas.finish();
}

void append_gap(std::string& body, std::int64_t columns) {
  for (; columns > longest_gap; columns -= longest_gap) body += "yz";
  if (columns >= 4) {
    body += 'y';
    body += alphabet[columns - 4];
  } else if (columns > 0) {
    body += "0wx"[columns - 1];
  }
}

/// The cells lie in a box whose corner is (0, 0).
std::string encode_body(std::vector<Cell> cells) {
  const auto column_of = [](Cell cell) { return std::pair(cell.y / strip_height, cell.x); };
  std::sort(cells.begin(), cells.end(),
            [&](Cell a, Cell b) { return column_of(a) < column_of(b); });
  std::string body;
  std::int64_t strip = 0;
  std::int64_t next_x = 0;
  for (auto cell = cells.begin(); cell != cells.end();) {
    const auto column = column_of(*cell);
    unsigned bits = 0;
    for (; cell != cells.end() && column_of(*cell) == column; ++cell)
      bits |= 1U << cell->y % strip_height;
    for (; strip < column.first; ++strip, next_x = 0) body += 'z';
    append_gap(body, column.second - next_x);
    body += alphabet[bits];
    next_x = column.second + 1;
  }
  return body;
}

}  // namespace

bool looks_like_apgcode(std::string_view text) {
  if (!std::all_of(text.begin(), text.end(),
                   [](char c) { return is_letter(c) || is_digit(c) || c == '_'; })) {
    return false;
  }
  if (take_prefix(text, "ov_") || take_prefix(text, "zz_") || text == "PATHOLOGICAL") return true;
  for (const std::string_view prefix : {"xs", "xp", "xq", "yl", "methuselah", "messless"}) {
    if (take_prefix(text, prefix))
      return (!take_digits(text).empty() || prefix[0] == 'm') && text.starts_with('_');
  }
  return false;
}

Pattern decode_apgcode(std::string_view code) {
  if (!looks_like_apgcode(code)) throw Error(excerpt(code) + " is not an apgcode");
  if (code.size() > longest_code)
    throw Error("the apgcode is past the limit of a million characters");
  const std::string lower = lowercase(code);
  if (lower[0] != 'x') {
    throw Error(
        fmt::format("the apgcode {} holds no cells; only xs, xp and xq codes do", excerpt(code)));
  }
  std::string_view body = std::string_view(lower).substr(2);
  const BigInt number = parse_integer(take_digits(body), "number");
  body.remove_prefix(1);
  Pattern pattern = decode_body(body);
  const BigInt population = pattern.population();
  if (lower[1] == 's' ? population != number : population == 0) {
    throw Error(fmt::format("the apgcode {} is truncated or mistyped: it holds {} cells",
                            excerpt(code), population.get_str()));
  }
  return pattern;
}

std::string apgcode_body(std::vector<Cell> cells, const CellBox& box, Orientation orientation) {
  const CellBox turned = oriented(box, orientation);
  for (Cell& cell : cells) {
    const Cell place = oriented(cell, orientation);
    cell = {place.x - turned.x, place.y - turned.y};
  }
  return encode_body(std::move(cells));
}

bool is_better_apgcode_body(std::string_view body, std::string_view best) {
  return best.empty() || body.size() < best.size() || (body.size() == best.size() && body < best);
}

std::string canonical_apgcode_body(std::span<const Pattern> phases) {
  std::string best;
  for (const Pattern& phase : phases) {
    const std::optional<Box> box = phase.bounding_box();
    if (!box) continue;
    if (box->width > longest_coded_side || box->height > longest_coded_side) {
      throw Error("the pattern is too large for an apgcode");
    }
    const std::vector<Cell> cells = phase.translated(-box->x, -box->y).cells();
    const CellBox at_origin{0, 0, box->width.get_si(), box->height.get_si()};
    for (const Orientation orientation : all_orientations) {
      std::string body = apgcode_body(cells, at_origin, orientation);
      if (is_better_apgcode_body(body, best)) best = std::move(body);
    }
  }
  return best.empty() ? "0" : best;
}

std::string apgcode_body(const Pattern& phase) { return canonical_apgcode_body({&phase, 1}); }

void read_apgcode(Reading& reading) {
  Input& input = reading.input();
  bool has_code = false;
  while (input.next()) {
    if (is_comment_line(input.text())) {
      reading.add_comment_line();
    } else if (!input.text().empty()) {
      if (std::exchange(has_code, true)) throw Error("more text follows the apgcode");
      const Pattern pattern = decode_apgcode(input.text());
      const Box box = pattern.bounding_box().value_or(Box{});
      const Cell corner =
          default_corner(reading.document().rule.grid(), BigInt(box.x + box.width).get_si(),
                         BigInt(box.y + box.height).get_si());
      reading.document().pattern = pattern.translated(corner.x, corner.y);
    }
  }
}

}  // namespace swarlife
