#include "swarlife/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>
#include <utility>

#include "formats/apgcode.hpp"
#include "formats/bundle.hpp"
#include "formats/reading.hpp"
#include "formats/recording.hpp"
#include "formats/rle_header.hpp"
#include "formats/spool.hpp"
#include "os/atomic_file.hpp"
#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "rule/spelling.hpp"
#include "rule/topology.hpp"
#include "support/budget.hpp"
#include "support/numbers.hpp"
#include "support/warnings.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Where a file lies: in a folder and, if it is one of several in a zip archive, under a name
/// there.
struct FilePlace {
  std::filesystem::path file{};
  std::string folder{};
  std::string member{};
};

/// A path may go on into a zip archive, as in `loops.zip/small/Byl.rle`.
FilePlace file_place(const std::filesystem::path& path) {
  FilePlace place{path};
  std::error_code ignored;
  for (auto above = path.parent_path(); above.has_relative_path(); above = above.parent_path()) {
    if (lowercase(above.extension().string()) != ".zip" || !is_regular_file(above, ignored))
      continue;
    place.file = above;
    place.member = path.lexically_relative(above).generic_string();
  }
  place.folder = folder_of(place.file).string();
  return place;
}

/// Runs the readers, and puts the name of the source and the line in front of what they report.
Document read_bytes(const std::string& name, const std::function<ByteSource()>& open,
                    ReadOptions options, const RowChoice& rows, const FilePlace& place = {},
                    Spooling spooling = {}) {
  const std::string source = name.empty() ? "" : printable(name) + ": ";
  if (options.warn) {
    options.warn = [source, warn = std::move(options.warn)](const std::string& message) {
      warn(source + message);
    };
  }
  std::optional<Input> input;
  const auto location = [&] {
    return !input || input->line() == 0 ? source
                                        : fmt::format("{}line {}: ", source, input->line());
  };
  try {
    const std::uint64_t budget = memory_budget(options.memory);
    ByteSource bytes = open();
    std::optional<RuleShelf> bundled_rules;
    if (first_bytes(bytes).starts_with(zip_magic) || !place.member.empty()) {
      const Bundle bundle(bytes, budget);
      bytes = bundle.pattern(place.member, options.warn);
      bundled_rules = bundle.shelf();
    }
    input.emplace(std::move(bytes), budget, options.warn);
    input->set_spooling(spooling);
    Reading reading(*input, options, rows, place.folder, bundled_rules);
    read_any_format(reading);
    return std::move(reading).finish();
  } catch (const Error& error) {
    rethrow_behind(location(), error);
  } catch (const std::bad_alloc&) {
    throw MemoryError(location() + "the pattern does not fit in memory");
  }
}

/// Leaves the budget to whatever takes the cells next.
Document set_aside_if_large(Document document, std::uint64_t memory) {
  constexpr double always_held = 1 << 20;
  const double bytes = bytes_of_all_layers(document.pattern);
  if (bytes <= always_held || bytes <= static_cast<double>(memory_budget(memory)) / 32 ||
      !is_readable_by_rows(document.pattern.occupied())) {
    return document;
  }
  try {
    document.pattern = spooled(document.pattern);
    give_back_freed_memory();
  } catch (const Error&) {
    // Without a temporary file they stay in memory.
  }
  return document;
}

/// `file_bytes` is none for a pipe.
Document read_at_any_size(const std::string& name, const std::function<ByteSource()>& open,
                          std::optional<std::uint64_t> file_bytes, ReadOptions options,
                          const RowChoice& rows, const FilePlace& place = {}) {
  options.warn = each_once(std::move(options.warn));
  // What is over the usual budget would hardly run, so a pipe is not recorded for that.
  const bool records = !file_bytes && options.memory != 0;
  std::optional<Recording> recording;
  const auto from_the_start = [&] {
    if (!records) return open();
    return (recording ? *recording : recording.emplace(open())).play();
  };
  try {
    return set_aside_if_large(read_bytes(name, from_the_start, options, rows, place),
                              options.memory);
  } catch (const MemoryError&) {
    if (!file_bytes && !(recording && recording->is_whole())) throw;
  }
  give_back_freed_memory();
  // A board holds 1.17 times the cells of a tree.
  const double most_of_use =
      1.2 * static_cast<double>(std::max(memory_budget(options.memory), memory_budget(0)));
  return read_bytes(name, from_the_start, options, rows, place,
                    {most_of_use, file_bytes.value_or(0)});
}

Document read_named_text(const std::string& name, std::string_view text, const ReadOptions& options,
                         const RowChoice& rows) {
  if (const BuiltinPattern* builtin = find_builtin(trimmed(text))) text = builtin->rle;
  return read_bytes(
      name, [text] { return bytes_of_text(text); }, options, rows);
}

/// It takes a `$` or a `!` to be RLE, so `bob`, `2o` and `x=3,y=3.rle` are the names of files.
bool is_typed_pattern(std::string_view argument, const ReadOptions& options) {
  const std::string_view text = trimmed(argument);
  if (has_any_of(text, "\n")) return true;
  if (!has_any_of(text, "$!")) return false;
  if (find_rle_header(text) != npos) return true;
  if (options.rule && options.rule->states() > 2 && looks_like_state_runs(text)) return true;
  if (!text.ends_with('!')) return !has_any_of(text, "!") && looks_like_rle_data(text);
  // Damaged RLE goes to the reader too, which names the damage.
  return looks_like_rle_data(text) || (has_any_of(text, "$") && !has_any_of(text, "/"));
}

[[noreturn]] void fail_to_find(const std::string& argument) {
  if (argument.find_first_of("./") != std::string::npos) {
    throw Error(printable(argument) + ": no such file");
  }
  std::string names;
  for (const BuiltinPattern& builtin : builtin_patterns()) {
    names += (names.empty() ? "" : ", ") + std::string(builtin.name);
  }
  throw Error(fmt::format("{}: no such file, apgcode or built-in pattern (built in are {})",
                          printable(argument), names));
}

}  // namespace

Document read_file(const std::filesystem::path& path, const ReadOptions& options) {
  const FilePlace place = file_place(path);
  return read_bytes(
      path.string(), [&] { return bytes_of_file(place.file); }, options, {}, place);
}

Document read_text(std::string_view text, const ReadOptions& options) {
  return read_named_text("", text, options, {});
}

Document read_file_of_any_size(const std::string& path, const ReadOptions& options,
                               const RowChoice& rows) {
  const FilePlace place = file_place(path);
  std::error_code is_no_regular_file;
  const std::uint64_t bytes = std::filesystem::file_size(place.file, is_no_regular_file);
  return read_at_any_size(
      path, [&] { return bytes_of_file(place.file); },
      is_no_regular_file ? std::nullopt : std::optional(bytes), options, rows, place);
}

Document read_source(const std::string& argument, const ReadOptions& options,
                     const RowChoice& rows) {
  if (argument == "-") {
    return read_at_any_size("standard input", bytes_of_standard_input, {}, options, rows);
  }
  std::error_code unreadable;
  const std::filesystem::file_type type = status(file_place(argument).file, unreadable).type();
  const bool is_missing =
      type == std::filesystem::file_type::not_found || unreadable == std::errc::filename_too_long;
  if ((is_missing || type == std::filesystem::file_type::directory) &&
      (find_builtin(argument) != nullptr || looks_like_apgcode(argument))) {
    return read_named_text(argument, argument, options, rows);
  }
  if (is_missing && is_typed_pattern(argument, options)) {
    return read_named_text("the typed pattern", argument, options, rows);
  }
  if (is_missing) fail_to_find(argument);
  return read_file_of_any_size(argument, options, rows);
}

Document soup_document(std::int64_t width, std::int64_t height, double density, std::uint64_t seed,
                       const ReadOptions& options) {
  Document document{Pattern::soup(width, height, density, seed), options.rule.value_or(Rule())};
  const Grid& grid = document.rule.grid();
  const Cell corner = default_corner(grid, width, height);
  document.pattern = document.pattern.translated(corner.x, corner.y);
  if (grid_contains(grid, {width - 1, height - 1})) return document;

  const auto kept = [](std::int64_t size, std::int64_t side) {
    return side == 0 ? size : std::min(size, side);
  };
  const double bytes =
      storage_bytes(Pattern::soup(kept(width, grid.width), kept(height, grid.height), density));
  // Its vectors double as they grow.
  require_memory("cutting the soup to the grid", 2 * bytes, memory_budget(options.memory));
  document.pattern = cropped_to_grid(document.pattern, grid);
  if (options.warn)
    options.warn("dropped the part of the soup outside the grid " + grid_text(grid));
  return document;
}

}  // namespace swarlife
