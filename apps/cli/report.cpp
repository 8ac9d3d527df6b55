#include "cli/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cli/console.hpp"
#include "support/csv.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace swarlife::cli {
namespace {

std::string hash_text(const Report& report, std::string_view before, std::string_view after) {
  return report.hash ? fmt::format("{}{:016x}{}", before, *report.hash, after) : "";
}

/// `layout` takes a state and its count.
std::string states_text(const Report& report, fmt::string_view layout, ReportStyle style) {
  const bool for_people = style == ReportStyle::summary || style == ReportStyle::table;
  std::string text;
  for (std::size_t state = 1; state < report.state_counts.size(); ++state) {
    const BigInt& count = report.state_counts[state];
    if (count == 0 && style != ReportStyle::csv) continue;
    text +=
        fmt::format(fmt::runtime(layout), state, for_people ? with_commas(count) : count.get_str());
  }
  return text;
}

std::string box_for_people(const std::optional<Box>& box) {
  if (!box) return "none";
  return fmt::format("{} x {} at ({}, {})", with_commas(box->width), with_commas(box->height),
                     box->x.get_str(), box->y.get_str());
}

std::string summary(const Report& report) {
  return fmt::format(
      "generation    {}\npopulation    {}\n{}bounding box  {}\nrule          {}\n{}"
      "engine        {}\ntime          {}\n",
      with_commas(report.generation), with_commas(report.population),
      states_text(report, "  state {:<6}{}\n", ReportStyle::summary),
      box_for_people(report.bounding_box), printable(report.rule),
      hash_text(report, "hash          ", "\n"), fmt::join(report.engines, ", "),
      format_duration(report.seconds));
}

std::string table_row(const Report& report, bool with_heading) {
  constexpr const char* layout = "{:>15}  {:>15}  {:>11}  {:<7}  {}{}\n";
  const std::string heading =
      with_heading ? fmt::format(layout, "generation", "population", "time", "engine",
                                 report.hash ? "hash              " : "", "bounding box")
                   : "";
  return heading + fmt::format(layout, with_commas(report.generation),
                               with_commas(report.population), format_duration(report.seconds),
                               report.engine, hash_text(report, "", "  "),
                               box_for_people(report.bounding_box) +
                                   states_text(report, "  {}: {}", ReportStyle::table));
}

/// Counts are strings, since many readers of JSON keep only 53 bits of a number.
std::string json_line(const Report& report) {
  Json line;
  line["generation"] = report.generation.get_str();
  line["population"] = report.population.get_str();
  line["bbox"] = report.bounding_box ? json_of(*report.bounding_box) : Json();
  line["rule"] = report.rule;
  line["engine"] = report.engine;
  line["engines"] = report.engines;
  if (report.hash) line["hash"] = hash_text(report, "", "");
  if (!report.state_counts.empty()) line["states"] = Json::object();
  for (std::size_t state = 1; state < report.state_counts.size(); ++state) {
    const BigInt& count = report.state_counts[state];
    if (count != 0) line["states"][std::to_string(state)] = count.get_str();
  }
  line["seconds"] = std::round(report.seconds * 1e6) / 1e6;
  return json_text(line) + "\n";
}

std::string csv_row(const Report& report, bool with_heading) {
  const std::string heading =
      with_heading ? fmt::format("generation,population,x,y,width,height,rule,engine,seconds{}\n",
                                 (report.hash ? ",hash" : "") +
                                     states_text(report, ",state_{}", ReportStyle::csv))
                   : "";
  const std::optional<Box>& box = report.bounding_box;
  const std::string bbox = box ? fmt::format("{},{},{},{}", box->x.get_str(), box->y.get_str(),
                                             box->width.get_str(), box->height.get_str())
                               : ",,,";
  return heading +
         fmt::format("{},{},{},{},{},{:.6f}{}\n", report.generation.get_str(),
                     report.population.get_str(), bbox, csv_field(report.rule), report.engine,
                     report.seconds,
                     hash_text(report, ",", "") + states_text(report, ",{1}", ReportStyle::csv));
}

}  // namespace

std::string report_text(const Report& report, ReportStyle style, bool is_first) {
  if (style == ReportStyle::json) return json_line(report);
  if (style == ReportStyle::csv) return csv_row(report, is_first);
  return style == ReportStyle::table ? table_row(report, is_first) : summary(report);
}

}  // namespace swarlife::cli
