#include "cli/report.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "cli/console.hpp"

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
      box_for_people(report.bounding_box), report.rule, hash_text(report, "hash          ", "\n"),
      listed(report.engines), format_duration(report.seconds));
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

// No value here can hold a quote or a backslash, so JSON and CSV need no escapes.

std::string json_line(const Report& report) {
  const std::optional<Box>& box = report.bounding_box;
  const std::string bbox =
      box ? fmt::format(R"({{"x":"{}","y":"{}","width":"{}","height":"{}"}})", box->x.get_str(),
                        box->y.get_str(), box->width.get_str(), box->height.get_str())
          : "null";
  std::string engines;
  for (const std::string_view name : report.engines) {
    engines += fmt::format(R"({}"{}")", engines.empty() ? "" : ",", name);
  }
  std::string states = states_text(report, R"("{}":"{}",)", ReportStyle::json);
  if (!states.empty()) states.pop_back();
  if (!report.state_counts.empty()) states = R"("states":{)" + states + "},";
  return fmt::format(R"({{"generation":"{}","population":"{}","bbox":{},"rule":"{}","engine":"{}",)"
                     R"("engines":[{}],{}"seconds":{:.6f}}})"
                     "\n",
                     report.generation.get_str(), report.population.get_str(), bbox, report.rule,
                     report.engine, engines, hash_text(report, R"("hash":")", R"(",)") + states,
                     report.seconds);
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
  const char* quote = report.rule.find(',') == std::string_view::npos ? "" : "\"";
  return heading +
         fmt::format("{},{},{},{}{}{},{},{:.6f}{}\n", report.generation.get_str(),
                     report.population.get_str(), bbox, quote, report.rule, quote, report.engine,
                     report.seconds,
                     hash_text(report, ",", "") + states_text(report, ",{1}", ReportStyle::csv));
}

std::string text_of(const Report& report, ReportStyle style, bool first) {
  if (style == ReportStyle::json) return json_line(report);
  if (style == ReportStyle::csv) return csv_row(report, first);
  return style == ReportStyle::table ? table_row(report, first) : summary(report);
}

}  // namespace

void ReportWriter::write(const Report& report) {
  std::fputs(text_of(report, style_, first_).c_str(), stream_);
  first_ = false;
}

bool ReportWriter::is_on_terminal() const { return isatty(fileno(stream_)) != 0; }

}  // namespace swarlife::cli
