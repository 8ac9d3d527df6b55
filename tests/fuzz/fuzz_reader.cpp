// Any bytes are either refused in printable words or are a document that survives a round trip.
// SWARLIFE_READER names the parser; read_any_format adds recognition in front of all of them.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "formats/reading.hpp"
#include "pattern/access.hpp"
#include "swarlife/error.hpp"

#ifndef SWARLIFE_READER
#define SWARLIFE_READER read_any_format
#endif

namespace swarlife {
namespace {

constexpr std::uint64_t budget = 1 << 20;

void require(bool condition) {
  if (!condition) std::abort();
}

void require_printable(const std::string& text) { require(printable(text) == text); }

std::optional<Document> read_or_refuse(std::string_view bytes) {
  const ReadOptions options{.memory = budget, .warn = require_printable};
  try {
    Input input(bytes_of_text(bytes), budget);
    Reading reading(input, options, {});
    void (*const reader)(Reading&) = SWARLIFE_READER;
    if (reader != read_any_format) input.start_pattern();
    reader(reading);
    return std::move(reading).finish();
  } catch (const Error& error) {
    require_printable(error.what());
    return std::nullopt;
  }
}

void require_round_trip(const Document& document, Format format) {
  const Document again = read_text(write_text(document, format), {.memory = 1 << 30});
  require(again.pattern.same_states(document.pattern) && again.rule == document.rule &&
          again.generation == document.generation && again.comments == document.comments);
}

void check(std::string_view bytes) {
  const std::optional<Document> document = read_or_refuse(bytes);
  if (!document) return;
  for (const std::string& comment : document->comments) require_printable(comment);
  // Larger patterns would only slow the search down.
  const Pattern cells = document->pattern.occupied();
  if (expanded_blocks(cells) > 64) return;
  const Box box = cells.bounding_box().value_or(Box{});
  const bool fits_rle = box.width <= limits::extent && box.height <= limits::extent;
  require_round_trip(*document,
                     fits_rle && bytes.size() % 2 == 0 ? Format::rle : Format::macrocell);
}

}  // namespace
}  // namespace swarlife

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  swarlife::check({reinterpret_cast<const char*>(data), size});
  return 0;
}
