#include <fmt/format.h>

#include "analysis/row_stepper.hpp"
#include "os/input_file.hpp"
#include "rule/ranges/range_rule.hpp"
#include "rule/spelling.hpp"
#include "search/census_formats.hpp"
#include "search/soup.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/identify.hpp"
#include "swarlife/output.hpp"

namespace swarlife {
namespace {

/// A spreadsheet takes `=1+1` for a formula and `007` for a number, quoted or not. The apostrophe
/// is its own mark for text.
std::string csv_id(const std::string& id) {
  std::string field = is_letter(id.front()) ? "\"" : "\"'";
  for (const char c : id) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

std::string census_csv(const Census& census) {
  std::string text = "apgcode,name,count";
  for (std::size_t i = 1; i <= Census::most_samples; ++i) text += fmt::format(",sample_{}", i);
  for (const std::string& code : census.codes_by_count()) {
    const auto& [count, samples] = census.objects.at(code);
    text += fmt::format("\n{},{},{}", code, common_name(code), count);
    for (std::size_t i = 0; i < Census::most_samples; ++i) {
      text += ',';
      if (i < samples.size()) text += csv_id(samples[i].text());
    }
  }
  return text + "\n";
}

std::string without_slash(const std::string& text) {
  std::string name = lowercase(text);
  std::erase(name, '/');
  return name;
}

/// `b3s23` for any spelling of Life. Empty for a rule that Catagolue has no name for.
std::string two_state_name(const Rule& rule) {
  const Table table = table_of(rule);
  if (rule.alternates() && !table[0]) return "";
  if (rule.is_isotropic()) return without_slash(isotropic_text(table));
  return rule.text().starts_with('B') && rule.text().ends_with('H') ? without_slash(rule.text())
                                                                    : "";
}

/// `r5b34t45s34t58`, in which survival counts the cell itself. Empty unless it can be written so.
std::string range_name(const RangeRule& rule) {
  const Weights& weights = rule.weights();
  const auto& [births, survivals] = rule.limits();
  if (weights != weights_of_shape('M', weights.range) || births.size() != 1 ||
      survivals.size() != 1 || &rule.on_odd_generations() != &rule)
    return "";
  return fmt::format("r{}b{}t{}s{}t{}", weights.range, births[0].least, births[0].most,
                     survivals[0].least, survivals[0].most);
}

/// The rule as Catagolue spells it, or else as Golly does.
std::string catagolue_name(const Rule& rule) {
  std::string name;
  if (has_table(rule)) name = two_state_name(rule.base().without_grid());
  if (rule.family() == Rule::Family::larger_than_life)
    name = range_name(static_cast<const RangeRule&>(*RuleAccess::definition(rule)));
  if (name.empty() || is_bounded(rule.grid())) return rule.text();
  return rule.states() > 2 ? fmt::format("g{}{}", rule.states(), name) : name;
}

std::string census_log(const Census& census) {
  const std::string seed = census.ranges.empty() ? "" : census.ranges.front().seed;
  for (const Census::Range& range : census.ranges) {
    if (range.seed == seed) continue;
    throw Error(fmt::format("apgsearch's log holds one seed, but this census has {} and {}",
                            excerpt(seed), excerpt(range.seed)));
  }
  const std::string rule = catagolue_name(census.rule);
  std::string table;
  std::string samples;
  for (const std::string& code : census.codes_by_count()) {
    const Census::Entry& entry = census.objects.at(code);
    table += fmt::format("{} {}\n", code, entry.count);
    samples += code;
    for (const SoupId& soup : entry.samples) samples += fmt::format(" {}", soup.index);
    samples += '\n';
  }
  return fmt::format(
      "@VERSION swarlife-{}\n@MD5 {}\n@ROOT {}\n@RULE {}\n@SYMMETRY {}\n@NUM_SOUPS {}\n"
      "@NUM_OBJECTS {}\n\n@CENSUS TABLE\n{}\n@SAMPLE_SOUPIDS\n{}",
      SWARLIFE_VERSION, md5_text(seed), seed, rule, census.symmetry, census.soups(),
      census.total_objects(), table, samples);
}

/// It stops at once on what cannot be JSON, such as /dev/zero.
std::string census_text_at(const std::filesystem::path& path) {
  InputFile file(path);
  std::string text;
  std::string piece(1 << 16, '\0');
  while (const std::size_t count = file.read(piece)) {
    text.append(piece, 0, count);
    if (text.size() >= piece.size() && !trimmed(text).starts_with('{')) break;
  }
  return text;
}

}  // namespace

std::string Census::soups_text() const {
  std::string text;
  for (const auto& [seed, first, count] : ranges) {
    if (count == 0) continue;
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", seed, first);
    if (count > 1) text += fmt::format(" to {}{}", seed, first + count - 1);
  }
  return text.empty() ? "none" : text;
}

CensusFormat census_format_of(const std::filesystem::path& path) {
  const std::string suffix = lowercase(path.extension().string());
  if (suffix == ".json") return CensusFormat::json;
  if (suffix == ".csv") return CensusFormat::csv;
  if (suffix == ".txt" || suffix == ".log") return CensusFormat::apgsearch_log;
  if (suffix == ".html" || suffix == ".htm") return CensusFormat::html;
  throw Error(fmt::format("{}: a census is saved as .json, .csv, .txt (apgsearch's log) or .html",
                          path.string()));
}

std::string write_census_text(const Census& census, CensusFormat format) {
  switch (format) {
    case CensusFormat::csv:
      return census_csv(census);
    case CensusFormat::apgsearch_log:
      return census_log(census);
    case CensusFormat::html:
      return census_page(census);
    default:
      return to_json(census) + "\n";
  }
}

void write_census_file(const std::filesystem::path& path, const Census& census) {
  const std::string text = write_census_text(census, census_format_of(path));
  replace_file(path, [&](const ByteSink& sink) { sink(text); });
}

Census read_census_file(const std::filesystem::path& path) {
  try {
    return read_census_text(census_text_at(path));
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", path.string(), error.what()));
  }
}

}  // namespace swarlife
