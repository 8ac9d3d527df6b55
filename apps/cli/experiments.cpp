// The commands collide and catalyse.

#include "swarlife/experiments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/progress_bar.hpp"
#include "os/program/signals.hpp"
#include "support/numbers.hpp"
#include "support/values.hpp"
#include "swarlife/sources.hpp"

namespace swarlife::cli {
namespace {

Options find_options() {
  const Options own{
      {"--limit", "N", "Stop after N finds"},
      {"--time-limit", "TIME", "Stop after this long: 90s, 10m, 2h"},
      {"--json", "", "Report as one JSON object a find"},
      {"-o,--output", "FILE", "Save the finds as .json, or in a grid as .rle, .mc, .cells or .lif"},
  };
  return joined({own, machine_options()});
}

int small_count(const Arguments& arguments, std::string_view key, int least, int usual) {
  return static_cast<int>(arguments.get(key, CountBetween{least, INT_MAX}).value_or(usual));
}

/// The patterns of an option that repeats.
std::vector<Document> documents_for(const Arguments& arguments, std::string_view key,
                                    const std::optional<Rule>& rule) {
  ReadOptions options = read_options(arguments);
  options.rule = rule;
  std::vector<Document> documents;
  for (const std::string& source : arguments.texts(key)) {
    documents.push_back(read_source(source, options));
  }
  return documents;
}

/// Without the header, so that it stands on one line.
std::string bare_rle(const Pattern& pattern, const Rule& rule) {
  std::string text = write_text({pattern, rule});
  text.erase(0, text.find('\n', text.find("x = ")));
  text.erase(text.find('!') + 1);
  std::erase(text, '\n');
  return text;
}

std::string outcome_text(const Identity& identity) {
  if (!identity.objects) return std::string(name_of(identity.kind));
  std::string text;
  for (const auto& [code, count] : *identity.objects) {
    const std::string_view name = common_name(code);
    text += fmt::format("{}{}{}", text.empty() ? "" : " + ",
                        count > 1 ? std::to_string(count) + " " : "", name.empty() ? code : name);
  }
  return text.empty() ? "nothing" : text;
}

std::string find_line(const Find& find, const Rule& rule) {
  std::string line = bare_rle(find.pattern, rule);
  if (find.identity) line += "  " + outcome_text(*find.identity);
  for (const auto& [cells, touched, recovered] : find.catalysts) {
    const Box box = cells.bounding_box().value();
    line += fmt::format("  at {},{} from {} to {}", box.x.get_str(), box.y.get_str(), touched,
                        recovered);
  }
  return line;
}

/// `begin` starts the search. However that ends, the file gets the finds so far.
int report_finds(const Arguments& arguments, const Document& start,
                 const std::function<Finds(const FindOptions&)>& begin) {
  ProgressBar bar(1);
  const FindOptions options{.limit = arguments.get("--limit", parse_uint64),
                            .seconds = arguments.get("--time-limit", parse_duration),
                            .universe = universe_options(arguments),
                            .hook = [&](const FindProgress& now) {
                              bar.update_share(now.fraction,
                                               fmt::format("{} found", with_commas(now.found)));
                              return stop_signal() == 0;
                            }};
  std::optional<FindsFile> file;
  if (const auto path = arguments.text("--output")) {
    file.emplace(*path, start, options.universe.memory);
  }
  Finds finds = begin(options);
  defer_stop_signals();
  std::exception_ptr failure;
  std::uint64_t found = 0;
  try {
    for (; const std::optional<Find> find = finds.next(); ++found) {
      if (file) file->add(*find);
      if (file && !arguments.has("--json")) continue;
      bar.hide();
      fmt::print("{}\n",
                 arguments.has("--json") ? to_json(*find, start) : find_line(*find, start.rule));
      flush_output();
    }
  } catch (const std::exception&) {
    if (stop_signal() == 0) failure = std::current_exception();
  }
  bar.hide();
  if (file) file->save(print_warning);
  const FindProgress end = finds.progress();
  print_note(fmt::format("found {} in {} tried{}", with_commas(found), with_commas(end.tried),
                         end.fraction < 1 ? fmt::format("; stopped after about {:.0f}%",
                                                        std::floor(100 * end.fraction))
                                          : ""));
  if (failure) std::rethrow_exception(failure);
  return stop_signal() != 0 ? exit_status_for(stop_signal()) : exit_done;
}

/// Collisions start in generation 0, which matters where odd generations have another rule.
Pattern at_even_generation(const Document& document) {
  if (!document.rule.alternates() || !is_odd(document.generation)) return document.pattern;
  Universe universe(document.pattern, document.rule, document.generation);
  universe.advance(1);
  return universe.pattern();
}

int run_collide(const Arguments& arguments) {
  arguments.require_with("--allow-extra", "--want");
  std::optional<Rule> rule = read_options(arguments).rule;
  CollideOptions asked{
      .count = small_count(arguments, "--gliders", 1, names_pattern(arguments) ? 1 : 2),
      .turn = !arguments.has("--no-turn"),
      .delay = small_count(arguments, "--delay", 0, usual_collision_delay),
      .allow_extra = arguments.has("--allow-extra")};
  if (names_pattern(arguments)) {
    const Document target = load_pattern(arguments);
    asked.target = at_even_generation(target);
    rule = target.rule;
  }
  for (const Document& ship : documents_for(arguments, "--ship", rule)) {
    asked.ships.push_back(at_even_generation(ship));
    if (!rule) rule = ship.rule;
  }
  asked.rule = rule.value_or(Rule());
  if (const auto want = arguments.text("--want")) asked.want = parse_objects(*want, asked.rule);
  return report_finds(arguments, {{}, asked.rule},
                      [&](const FindOptions& options) { return collide(asked, options); });
}

int run_catalyse(const Arguments& arguments) {
  CatalyseOptions asked{.area = arguments.get("--area", parse_box)};
  asked.count = small_count(arguments, "--count", 1, asked.count);
  asked.generations = small_count(arguments, "--generations", 1, asked.generations);
  asked.absence = small_count(arguments, "--absence", 0, asked.absence);
  asked.rest = small_count(arguments, "--rest", 1, asked.rest);
  asked.active = load_pattern(arguments);
  for (const Document& catalyst : documents_for(arguments, "--catalyst", asked.active.rule)) {
    asked.catalysts.push_back(catalyst.pattern);
  }
  return report_finds(arguments, asked.active,
                      [&](const FindOptions& options) { return catalyse(asked, options); });
}

}  // namespace

Command collide_command() {
  const Options own{
      {"--gliders", "N", "How many ships (default: 1 with a PATTERN to hit, else 2)"},
      {.names = "--ship",
       .value = "PATTERN",
       .help = "Another ship in place of the glider; several may be given, and are mixed",
       .repeats = true},
      {"--no-turn", "", "Ships fly only in the directions given, as in a salvo"},
      {"--delay", "N", "The most generations from the first meeting to the last (default: 60)"},
      {"--want", "OBJECTS", "Only those that leave just this: xq4_6frc, '2 block + boat', nothing"},
      {"--allow-extra", "", "They may leave more than is wanted"},
  };
  return {.name = "collide",
          .summary = "List the ways in which gliders meet each other or a pattern",
          .options = joined({pattern_options(), own, find_options()}),
          .examples =
              {
                  "swarlife collide --gliders 2 -o all-71.rle",
                  "swarlife collide block",
                  "swarlife collide --gliders 3 --want pentadecathlon --limit 1",
                  "swarlife collide pond --ship lwss --ship glider --json",
              },
          .run = run_collide,
          .notes = "The tightest come first. Ctrl-C reports and saves the finds so far."};
}

Command catalyse_command() {
  const Options own{
      {.names = "--catalyst",
       .value = "PATTERN",
       .help = "A still life to try in all its orientations; several may be given",
       .required = true,
       .repeats = true},
      {"--area", "X,Y,W,H", "Where a catalyst's top-left corner may lie (default: anywhere)"},
      {"--count", "N", "How many catalysts at once (default: 1)"},
      {"-g,--generations", "N", "Each must be touched and recover within N (default: 100)"},
      {"--absence", "N", "It may be absent for N generations in a row (default: 10)"},
      {"--rest", "N", "It has recovered once present for N in a row (default: 10)"},
  };
  return {.name = "catalyse",
          .summary = "Find where still lifes change a reaction and survive it",
          .options = joined({pattern_options(), own, find_options()}),
          .examples =
              {
                  "swarlife catalyse herschel --catalyst block --catalyst eater",
                  "swarlife catalyse pi-heptomino --catalyst eater --count 2 -g 60 -o pairs.rle",
              },
          .run = run_catalyse,
          .notes = "Ctrl-C reports and saves the finds so far."};
}

}  // namespace swarlife::cli
