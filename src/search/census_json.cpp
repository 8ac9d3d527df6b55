// The JSON form of a census, which is also the checkpoint of a search. docs/search.md describes it.

#include <fmt/format.h>

#include <charconv>
#include <limits>

#include "analysis/json.hpp"
#include "search/soup.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/search.hpp"

namespace swarlife {
namespace {

using CensusJson = nlohmann::json;

constexpr std::string_view census_format_name = "swarlife census";
constexpr int census_format_version = 1;

Json json_ids(const std::vector<SoupId>& soups) {
  Json ids = Json::array();
  for (const SoupId& soup : soups) ids.push_back(soup.text());
  return ids;
}

std::optional<std::uint64_t> whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || std::to_string(value) != text) return std::nullopt;
  return value;
}

const std::string& text_in(const CensusJson& value, std::string_view what) {
  if (!value.is_string()) throw Error(fmt::format("{} is not a string", what));
  return value.get_ref<const std::string&>();
}

std::uint64_t count_in(const CensusJson& value, std::string_view what) {
  const std::optional<std::uint64_t> count = whole_number(text_in(value, what));
  if (!count) throw Error(fmt::format("{} is not a whole number below 2^64", what));
  return *count;
}

const CensusJson& field_of(const CensusJson& object, const std::string& name) {
  const auto found = object.find(name);
  if (found == object.end()) throw Error(fmt::format("the field {} is missing", excerpt(name)));
  return *found;
}

const CensusJson& list_in(const CensusJson& object, const std::string& name) {
  const CensusJson& list = field_of(object, name);
  if (!list.is_array()) throw Error(fmt::format("{} is not a list", excerpt(name)));
  return list;
}

SoupId soup_in(const CensusJson& value, const Census& census) {
  const std::string_view id = text_in(value, "a soup's id");
  for (const auto& [seed, first, count] : census.ranges) {
    if (!id.starts_with(seed)) continue;
    const std::optional<std::uint64_t> index = whole_number(id.substr(seed.size()));
    if (index && *index - first < count) return {seed, *index};
  }
  throw Error(fmt::format("the soup {} is not among those searched", excerpt(id)));
}

std::vector<SoupId> soups_in(const CensusJson& list, const Census& census, std::size_t most) {
  std::vector<SoupId> soups;
  for (const CensusJson& id : list) soups.push_back(soup_in(id, census));
  std::ranges::sort(soups);
  if (soups.size() > most) soups.resize(most);
  return soups;
}

void check_format(const CensusJson& json) {
  if (!json.is_object() || !json.contains("format") || json["format"] != census_format_name) {
    throw Error("this is not the JSON of a search");
  }
  const CensusJson& version = field_of(json, "version");
  if (!version.is_number_unsigned() || version < 1) throw Error("the version is not a number");
  if (version > census_format_version) {
    throw Error(fmt::format("this census has format version {}, and needs a newer swarlife",
                            version.dump()));
  }
}

void read_ranges(const CensusJson& json, Census& census) {
  for (const CensusJson& item : list_in(json, "ranges")) {
    const Census::Range range{text_in(field_of(item, "seed"), "a seed"),
                              count_in(field_of(item, "first"), "a range's first"),
                              count_in(field_of(item, "count"), "a range's count")};
    check_seed(range.seed);
    if (range.count > std::numeric_limits<std::uint64_t>::max() - range.first) {
      throw Error("a range passes 2^64");
    }
    census.merge({census.rule, census.symmetry, {range}});
  }
  if (census.soups() != count_in(field_of(json, "soups"), "soups")) {
    throw Error("the ranges do not add up to the number of soups");
  }
}

void read_objects(const CensusJson& json, Census& census) {
  const CensusJson& objects = field_of(json, "objects");
  if (!objects.is_object()) throw Error("'objects' is not an object");
  for (const auto& [code, count] : objects.items()) {
    const auto fits = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '-'; };
    if (code.empty() || !is_letter(code[0]) || !std::ranges::all_of(code, fits)) {
      throw Error(fmt::format("{} is not an object's code", excerpt(code)));
    }
    census.objects[code] = {
        count_in(count, "the count of " + code),
        soups_in(list_in(field_of(json, "samples"), code), census, Census::most_samples)};
  }
  if (census.total_objects() != count_in(field_of(json, "total_objects"), "total_objects")) {
    throw Error("the counts do not add up to the number of objects");
  }
}

}  // namespace

std::string to_json(const Census& census, std::optional<double> seconds) {
  Json ranges = Json::array();
  for (const auto& [seed, first, count] : census.ranges) {
    ranges.push_back(
        {{"seed", seed}, {"first", std::to_string(first)}, {"count", std::to_string(count)}});
  }
  Json counts = json_object(census.objects.size());
  Json samples = json_object(census.objects.size());
  for (const std::string& code : census.codes_by_count()) {
    const Census::Entry& entry = census.objects.at(code);
    add_field(counts, code, std::to_string(entry.count));
    add_field(samples, code, json_ids(entry.samples));
  }
  Json lives = Json::array();
  for (const auto& [soup, lifespan] : census.longest_lived) {
    lives.push_back({{"soup", soup.text()}, {"lifespan", std::to_string(lifespan)}});
  }
  constexpr std::size_t most_fields = 14;
  Json json = json_object(most_fields);
  json["format"] = census_format_name;
  json["version"] = census_format_version;
  json["rule"] = census.rule.text();
  if (const std::string whole = census.rule.portable_text(); whole != census.rule.text())
    json["rule_with_file"] = whole;
  json["symmetry"] = census.symmetry;
  json["ranges"] = std::move(ranges);
  json["soups"] = std::to_string(census.soups());
  json["total_objects"] = std::to_string(census.total_objects());
  json["objects"] = std::move(counts);
  json["samples"] = std::move(samples);
  json["longest_lived"] = std::move(lives);
  json["unresolved"] = std::to_string(census.unresolved.count);
  json["unresolved_soups"] = json_ids(census.unresolved.samples);
  if (seconds) json["seconds"] = *seconds;
  return json_text(json);
}

Census read_census_text(std::string_view text) {
  const CensusJson json = CensusJson::parse(text, nullptr, false);
  if (json.is_discarded()) {
    throw Error(trimmed(text).starts_with('{')
                    ? "the JSON is damaged or cut short"
                    : "this is not JSON, the only form of a census that can be read");
  }
  check_format(json);
  const std::string& symmetry = text_in(field_of(json, "symmetry"), "symmetry");
  Census census{
      Rule::parse(text_in(
          field_of(json, json.contains("rule_with_file") ? "rule_with_file" : "rule"), "the rule")),
      symmetry == own_soups_symmetry ? symmetry : SoupMaker(symmetry).symmetry()};
  read_ranges(json, census);
  read_objects(json, census);
  for (const CensusJson& item : list_in(json, "longest_lived")) {
    census.merge({.rule = census.rule,
                  .symmetry = census.symmetry,
                  .longest_lived = {{soup_in(field_of(item, "soup"), census),
                                     count_in(field_of(item, "lifespan"), "a lifespan")}}});
  }
  census.unresolved = {
      count_in(field_of(json, "unresolved"), "unresolved"),
      soups_in(list_in(json, "unresolved_soups"), census, Census::most_unresolved)};
  return census;
}

}  // namespace swarlife
