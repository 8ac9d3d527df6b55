#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "os/machine.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/values.hpp"
#include "swarlife/output.hpp"
#include "swarlife/placement.hpp"
#include "swarlife/storage.hpp"

namespace swarlife::cli {
namespace {

Orientation parse_rotation(std::string_view text) {
  constexpr std::array clockwise{Orientation::identity, Orientation::rot270, Orientation::rot180,
                                 Orientation::rot90};
  const BigInt degrees = parse_signed_count(text);
  if (degrees % 90 != 0) throw UsageError("'" + std::string(text) + "' is not a multiple of 90");
  return clockwise[floor_mod(degrees, 360) / 90];
}

/// Read before the pattern, so that a mistake shows at once.
struct Edits {
  std::optional<Box> crop;
  std::optional<Orientation> rotation;
  std::optional<std::string> flip;
  std::optional<Position> move;
  std::optional<std::string> addition;
  std::optional<Position> addition_corner;
};

Edits edits_of(const Arguments& arguments) {
  arguments.require_with("--at", "--add");
  return {arguments.get("--crop", parse_box),
          arguments.get("--rotate", parse_rotation),
          arguments.text("--flip"),
          arguments.get("--move", parse_position),
          arguments.text("--add"),
          arguments.get("--at", parse_position)};
}

Position corner_of_cells(const Pattern& pattern) {
  const Box box = pattern.occupied().bounding_box().value_or(Box{});
  return {box.x, box.y};
}

Pattern moved_in_parity(const Pattern& pattern, const Position& move, const Rule& rule) {
  if (!rule.keeps_parity(move.x.get_si(), move.y.get_si())) {
    throw Error(fmt::format(
        "under {} a move by ({}, {}) would change how the pattern runs; {}", rule.text(),
        move.x.get_str(), move.y.get_str(),
        rule.cell_shape() == CellShape::triangle ? "the sum must be even" : "both must be even"));
  }
  return pattern.translated(move.x, move.y);
}

Position way_to(const Position& corner, const Pattern& pattern) {
  const Position now = corner_of_cells(pattern);
  return {corner.x - now.x, corner.y - now.y};
}

/// It may lie a cell further, to keep its parity.
Pattern turned_in_place(const Pattern& pattern, Orientation orientation, const Rule& rule) {
  const Pattern turned = pattern.oriented(orientation);
  const Position back = way_to(corner_of_cells(pattern), turned);
  const Cell more = rule.parity_correction(back.x.get_si(), back.y.get_si(), orientation);
  return turned.translated(back.x + more.x, back.y + more.y);
}

Pattern addition_of(const Edits& edits, const Rule& rule, ReadOptions options) {
  if (options.rule) options.rule = options.rule->without_grid();
  const Document added = read_source(*edits.addition, options);
  if (added.rule.without_grid() != rule.without_grid() && added.rule != Rule()) {
    print_warning(fmt::format("the added pattern is for {}, and the result keeps {}",
                              added.rule.text(), rule.text()));
  }
  const Pattern cells = added.pattern.under(rule);
  return edits.addition_corner ? moved_in_parity(cells, way_to(*edits.addition_corner, cells), rule)
                               : cells;
}

double held_bytes(const Pattern& pattern) {
  return is_read_on_demand(pattern) ? 0 : bytes_of_all_layers(pattern);
}

/// An edit works on a tree of the cells, and holds a few copies of it.
void require_room_to_edit(double tree_bytes, double copies, const ReadOptions& options) {
  require_memory("editing the pattern", copies * tree_bytes, memory_budget(options.memory));
}

Document edited(Document document, const Edits& edits, const ReadOptions& options) {
  Pattern& cells = document.pattern;
  if (edits.crop) {
    require_room_to_edit(bytes_to_crop(cells, *edits.crop), 4, options);
    cells = cells.cropped(*edits.crop);
  }
  if (edits.rotation || edits.flip || (edits.move && is_bounded(document.rule.grid()))) {
    require_room_to_edit(bytes_of_all_layers(cells), 4, options);
  }
  if (edits.rotation) cells = turned_in_place(cells, *edits.rotation, document.rule);
  if (edits.flip)
    cells = turned_in_place(cells, parse_orientation("flip_" + *edits.flip), document.rule);
  if (edits.move) cells = moved_in_parity(cells, *edits.move, document.rule);
  if (edits.addition) {
    const Pattern added = addition_of(edits, document.rule, options);
    require_room_to_edit(bytes_of_all_layers(cells) + bytes_of_all_layers(added), 12, options);
    cells = cells | added;
  }
  if (!edits.rotation && !edits.move && !edits.addition) return document;
  const Grid& grid = document.rule.grid();
  const Pattern inside = cropped_to_grid(wrapped_onto_grid(cells, grid), grid);
  if (const BigInt dropped = cells.population() - inside.population(); dropped > 0) {
    print_warning(fmt::format("dropped {} live {} outside the grid of {}", with_commas(dropped),
                              dropped == 1 ? "cell" : "cells", document.rule.text()));
  }
  cells = inside;
  return document;
}

/// A soup takes the place of PATTERN, so that a lone word on the line is OUT.
Arguments with_words_in_place(const Arguments& given) {
  if (given.has("OUT") || !given.has("PATTERN")) return given;
  Arguments shifted = given;
  shifted.rename("PATTERN", "OUT");
  return names_pattern(shifted) ? shifted : given;
}

int convert(const Arguments& given) {
  const Arguments arguments = with_words_in_place(given);
  const std::optional<std::string> output = arguments.text("OUT");
  if (!output) throw UsageError("OUT is required: a file, or - for standard output");
  const Edits edits = edits_of(arguments);
  check_pattern_output(*output);
  const ReadOptions options = read_options(arguments);
  const Document document = edited(load_pattern(arguments, options, {}), edits, options);
  const std::uint64_t budget = memory_budget(options.memory);
  const auto room = static_cast<std::uint64_t>(
      std::max(static_cast<double>(budget) - held_bytes(document.pattern), 0.0));
  write_output(*output, [&](const ByteSink& sink, Format format) {
    write_document(sink, document, format, print_warning, room);
  });
  return exit_done;
}

}  // namespace

Command convert_command() {
  const Options own{
      {"OUT", "",
       "A .rle, .mc, .cells or .lif file, each also with .gz; - is RLE on standard output"},
      {"--crop", "X,Y,W,H", "Keep the cells in this box"},
      {"--rotate", "DEGREES", "Turn clockwise by 90, 180 or 270"},
      {.names = "--flip",
       .value = "AXIS",
       .help = "Swap left and right, or top and bottom",
       .choices = {"x", "y"}},
      {"--move", "X,Y", "Move right and down"},
      {"--add", "PATTERN", "Add the cells of another pattern"},
      {"--at", "X,Y", "Where its top-left corner goes"},
      memory_option(),
  };
  return {.name = "convert",
          .summary = "Change a pattern's format, or edit it",
          .options = joined({pattern_options(), own}),
          .examples =
              {
                  "swarlife convert breeder.lif breeder.rle",
                  "swarlife convert caterpillar.rle caterpillar.mc.gz",
                  "swarlife convert xq4_153 -",
                  "swarlife convert acorn torus.rle --rule B3/S23:T64,64",
                  "swarlife convert --soup 256 --seed 7 soup.rle",
                  "swarlife convert gosper-gun both.rle --rotate 90 --add xs7_178c --at 40,-12",
              },
          .run = convert,
          .notes =
              "Reads RLE, macrocell, Life 1.05 and 1.06, plaintext, dblife and MCell, gzipped\n"
              "or not. Warns when the new format drops the rule, position or generation.\n"
              "Edits apply in the order listed."};
}

}  // namespace swarlife::cli
