#include "formats/writing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "formats/limits.hpp"
#include "formats/parity.hpp"
#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "rule/definition.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Golly reads the tail of a longer line as a line of its own.
constexpr std::int64_t golly_line = 20'000;

/// In a macrocell file Golly's lines end at 10,000 bytes.
constexpr std::size_t longest_comment = 8'000;

/// Golly reads coordinates outside macrocell files as 32-bit numbers.
constexpr std::int64_t golly_reach = 2'147'483'647;

std::string_view name_of(Format format) {
  if (format == Format::rle) return "RLE";
  return format == Format::plaintext ? "plaintext" : "Life 1.06";
}

/// A soup takes no memory, but one that no engine here could hold would only fill the disk.
void refuse_endless_soup(const Pattern& pattern) {
  if (PatternAccess::soup(pattern) == nullptr) return;
  const double bytes = storage_bytes(pattern);
  if (bytes > 4 * static_cast<double>(memory_budget(0))) {
    throw MemoryError(fmt::format("the soup is too large to write: its cells alone take {}",
                                  format_bytes(bytes)));
  }
}

/// Asking the machine takes longer than writing a small pattern.
std::uint64_t usual_room(const Pattern& pattern) {
  constexpr std::uint64_t always_there = 4 << 20;
  return bytes_of_all_layers(pattern) < always_there / 256.0 ? always_there : memory_budget(0);
}

double digits_along(const BigInt& start, const BigInt& size) {
  const BigInt farthest = abs(start) + size;
  return std::ceil(farthest.bit_length() * std::log10(2.0));
}

/// Takes time in proportion to the stored pattern, however large the file would be.
void refuse_absurd_size(const Pattern& pattern, const Box& box, Format format) {
  const auto refuse = [&](std::string_view reason) {
    throw Error(
        fmt::format("the pattern is too large for {}: {}; save it as a macrocell (.mc) file",
                    name_of(format), reason));
  };
  if (box.width > limits::extent || box.height > limits::extent)
    refuse("it is over 10^15 cells across");
  if (format == Format::plaintext && box.width * box.height > limits::plaintext_bytes) {
    refuse(fmt::format("it covers {} by {} cells", box.width.get_str(), box.height.get_str()));
  }
  constexpr double per_block = 32;
  const double per_cell = format == Format::life_106
                              ? 2 + digits_along(box.x, box.width) + digits_along(box.y, box.height)
                              : 1;
  const double bytes =
      per_cell * pattern.population().get_d() + per_block * expanded_blocks(pattern);
  if (bytes >
      std::max(limits::written_bytes, limits::written_per_pattern_byte * storage_bytes(pattern))) {
    refuse("the file would take about " + format_bytes(bytes));
  }
}

void warn_of_losses(const Document& document, const Box& box, Format format,
                    const WarningHandler& warn) {
  const auto warn_of = [&](const std::string& lost) {
    warn(fmt::format("{} does not keep the {}; .rle and .mc files do", name_of(format), lost));
  };
  if (format != Format::rle && document.rule != Rule()) warn_of("rule " + document.rule.text());
  if (format != Format::rle && document.generation != 0) warn_of("generation");
  if (format == Format::plaintext) {
    if (box.x != 0 || box.y != 0) warn_of("position");
    if (box.width >= golly_line) warn("Golly cannot read plaintext rows of 20,000 cells or more");
  } else if (std::max({BigInt(-box.x), BigInt(-box.y), BigInt(box.x + box.width),
                       BigInt(box.y + box.height), box.width, box.height}) > golly_reach) {
    warn(fmt::format(
        "Golly cannot read {} with coordinates beyond 2^31, only a macrocell (.mc) file",
        name_of(format)));
  }
}

/// Only RLE and macrocell files have states.
Pattern cells_for(const Document& document, Format format, const WarningHandler& warn) {
  const bool keeps_states = format == Format::rle || format == Format::macrocell;
  if (!keeps_states && has_marks(document.pattern) && document.rule.has_marks()) {
    warn(fmt::format("{} does not keep the marks; .rle and .mc files do", name_of(format)));
    return document.pattern.live();
  }
  const Pattern cells = document.pattern.under(document.rule);
  if (keeps_states || LayerAccess::stack(cells) == nullptr) return cells;
  if (has_marks(cells)) return cells_for({cells, document.rule}, format, warn);
  throw Error(
      fmt::format("{} has only two states; save the pattern as .rle or .mc", name_of(format)));
}

}  // namespace

std::vector<std::string> comment_lines(const std::vector<std::string>& comments) {
  std::vector<std::string> lines;
  for (std::string_view rest : comments) {
    do {
      const std::string line = printable(take_until(rest, '\n'));
      std::string_view unwritten = line;
      do {
        lines.emplace_back();
        while (!unwritten.empty() && lines.back().size() < longest_comment) {
          append_utf8(lines.back(), take_character(unwritten));
        }
      } while (!unwritten.empty());
    } while (!rest.empty());
  }
  return lines;
}

std::vector<std::string_view> rule_file_lines(const Rule& rule) {
  const auto& definition = RuleAccess::definition(rule);
  if (!definition || definition->facts().is_installed) return {};
  return split_words(definition->facts().source, "\r\n");
}

void put_comments(TextBuffer& out, std::string_view mark,
                  const std::vector<std::string>& comments) {
  for (const std::string& comment : comment_lines(comments)) {
    out.put(fmt::format("{}{}{}\n", mark, comment.empty() ? "" : " ", comment));
  }
}

void write_document(const ByteSink& sink, const Document& document, Format format,
                    const WarningHandler& warn, std::optional<std::uint64_t> room) {
  if (document.generation < 0) throw Error("cannot write a negative generation");
  const WarningHandler handler = warn ? warn : [](const std::string&) {};
  const Document kept{cells_for(document, format, handler), document.rule, document.generation,
                      document.comments};
  refuse_endless_soup(kept.pattern);
  const Pattern occupied = kept.pattern.occupied();
  const Box box = occupied.bounding_box().value_or(Box{});
  if (format != Format::macrocell) {
    refuse_absurd_size(occupied, box, format);
    warn_of_losses(kept, box, format, handler);
  }
  if ((format == Format::rle || format == Format::macrocell) &&
      !RuleAccess::is_known_to_golly(kept.rule)) {
    handler("Golly has no notation for the rule " + excerpt(kept.rule.text()));
  }
  TextBuffer out(sink);
  if (format == Format::rle) write_rle(out, kept, box_in_phase(box, kept));
  if (format == Format::macrocell) {
    constexpr std::uint64_t least_room = 1 << 20;
    write_macrocell(out, kept, box, handler,
                    room ? std::max(*room, least_room) : usual_room(kept.pattern));
  }
  if (format == Format::plaintext) write_plaintext(out, kept, box);
  if (format == Format::life_106) write_life_106(out, kept, box);
  out.flush();
}

}  // namespace swarlife
