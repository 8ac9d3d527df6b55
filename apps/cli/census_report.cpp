#include "cli/census_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/console.hpp"
#include "os/atomic_file.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/identify.hpp"

namespace swarlife::cli {
namespace {

std::string shell_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_+-./@:").find(c) != npos;
  };
  if (std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

std::string some_ids(const std::vector<SoupId>& soups, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(most, soups.size()); ++i) {
    text += (i == 0 ? "" : " ") + shell_word(soups[i].text());
  }
  return text;
}

std::string object_table(const Census& census) {
  constexpr std::size_t widest_code = 24;  // Longer ones push their row out.
  const std::vector<std::string> codes = census.codes_by_count();
  if (codes.empty()) return "";
  const std::size_t count_width =
      std::max<std::size_t>(with_commas(census.objects.at(codes.front()).count).size(), 5);
  std::size_t name_width = 4;
  for (const std::string& code : codes) name_width = std::max(name_width, common_name(code).size());
  const auto row = [&](std::string_view count, std::string_view code, std::string_view name,
                       std::string_view samples) {
    return fmt::format("{:>{}}  {:<{}}  {:<{}}  {}\n", count, count_width, code, widest_code, name,
                       name_width, samples);
  };
  std::string table = "\n" + row("count", "apgcode", "name", "sample soups");
  for (const std::string& code : codes) {
    const auto& [count, samples] = census.objects.at(code);
    table += row(with_commas(count), code, common_name(code), some_ids(samples, 2));
  }
  return table;
}

std::string census_for_people(const Census& census, const std::optional<SearchPace>& pace) {
  std::string text = object_table(census);
  if (!census.longest_lived.empty()) text += "\nlifespan  longest-lived soups\n";
  for (const auto& [soup, lifespan] : census.longest_lived) {
    text += fmt::format("{:>8}  {}\n", with_commas(lifespan), shell_word(soup.text()));
  }
  text += fmt::format(
      "\nsoups       {} ({})\nrule        {}, symmetry {}\nobjects     {} of {} kinds\n",
      with_commas(census.soups()), census.soups_text(), census.rule.text(), census.symmetry,
      with_commas(census.total_objects()), with_commas(census.objects.size()));
  if (const auto& [count, samples] = census.unresolved; count != 0) {
    constexpr std::size_t most = 20;
    text += fmt::format("unresolved  {}: {}{}\n", with_commas(count), some_ids(samples, most),
                        count > most ? " ... (the JSON lists more)" : "");
  }
  if (pace) {
    const auto rate = static_cast<std::uint64_t>(static_cast<double>(pace->soups) / pace->seconds);
    text += fmt::format("time        {}, {} soups/s\n", format_duration(pace->seconds),
                        with_commas(rate));
  }
  if (!census.longest_lived.empty() && census.symmetry != own_soups_symmetry) {
    text += "watch one   " + view_command_for(census.longest_lived.front().soup, census) + "\n";
  }
  return text.substr(1);
}

std::string census_for_programs(const Census& census, const std::optional<SearchPace>& pace) {
  return to_json(census, pace ? std::optional(pace->seconds) : std::nullopt) + "\n";
}

}  // namespace

Options census_options() {
  return {{.names = "-o,--output",
           .value = "FILE",
           .help = "Save the census as .json, .csv, .txt (apgsearch's log) or .html; may repeat",
           .repeats = true},
          {"--json", "", "Print the census as one line of JSON instead of a table"}};
}

void check_census_outputs(const Arguments& arguments) {
  for (const std::string& output : arguments.texts("--output")) {
    census_format_of(output);
    check_writable(output);
  }
}

void deliver_census(const Arguments& arguments, const Census& census,
                    const std::optional<SearchPace>& pace) {
  std::string failures;
  for (const std::string& output : arguments.texts("--output")) {
    try {
      write_census_file(output, census);
    } catch (const Error& error) {
      failures += (failures.empty() ? "" : "; ") + std::string(error.what());
    }
  }
  const std::string text =
      arguments.has("--json") ? census_for_programs(census, pace) : census_for_people(census, pace);
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
  if (!failures.empty()) throw Error(failures);
}

std::string view_command_for(const SoupId& soup, const Census& census) {
  const std::string id = soup.text();
  if (census.symmetry == own_soups_symmetry) return id;
  return fmt::format("swarlife view --hashsoup{}{}{}{}", id.starts_with('-') ? "=" : " ",
                     shell_word(id),
                     census.symmetry == "C1" ? "" : " --symmetry " + census.symmetry,
                     census.rule == Rule() ? "" : " --rule " + shell_word(census.rule.text()));
}

}  // namespace swarlife::cli
