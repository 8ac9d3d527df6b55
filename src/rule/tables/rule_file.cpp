#include "rule/tables/rule_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

#include "rule/tables/sections.hpp"
#include "support/budget.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The first section with one of the headings, which are in lower case. One that stands alone on
/// its line in capitals is preferred, since prose may start with the same word.
std::optional<Section> section_of(std::string_view text,
                                  std::initializer_list<std::string_view> any) {
  std::optional<Section> doubtful;
  Section file(text);
  while (const std::optional<Section> section = file.next_section()) {
    const std::string_view heading = section->heading();
    const std::string_view line = trimmed(heading.substr(0, heading.find('#')));
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    const bool is_known = std::ranges::find(any, lowercase(word)) != any.end();
    const bool is_sure = word == line && word[1] != to_lower(word[1]);
    if (!is_known || (doubtful && !is_sure)) continue;
    if (is_sure) return section;
    doubtful = section;
  }
  return doubtful;
}

/// The lines under `@COLORS`, if there is a rule and it has that.
std::optional<std::string> colours_of(const std::optional<RuleText>& rule) {
  const std::optional<Section> section = rule ? section_of(rule->text, {"@colors"}) : std::nullopt;
  return section ? std::optional<std::string>(section->text()) : std::nullopt;
}

/// What follows `@RULE` on a line, if that starts it.
std::optional<std::string_view> name_in_heading(std::string_view heading) {
  const std::vector<std::string_view> words = split_words(heading, " \t");
  if (words[0] != "@RULE") return std::nullopt;
  return words.size() > 1 ? words[1] : "";
}

/// The rule of that name among those that stand behind a pattern.
std::optional<RuleText> rule_behind_pattern(std::string_view name, std::string_view text) {
  Section file(text);
  const char* start = nullptr;
  const char* end = text.data() + text.size();
  while (const std::optional<Section> section = file.next_section()) {
    const std::string_view heading = section->heading();
    const std::optional<std::string_view> named = name_in_heading(heading);
    if (named && start != nullptr) {
      end = heading.data();
      break;
    }
    if (named == name) start = heading.data();
  }
  if (start == nullptr) return std::nullopt;
  return RuleText{"the @RULE behind the pattern", {start, end}};
}

/// `NAME.rule`, or else the bare `NAME.table` or `NAME.tree` of older versions of Golly.
std::optional<RuleText> rule_on_shelf(std::string_view name, const RuleShelf& shelf) {
  // Without a separator, a name cannot lead out of a folder.
  if (name.find_first_of("/\\") != npos) return std::nullopt;
  if (std::optional<RuleText> rule = shelf.read(fmt::format("{}.rule", name))) return rule;
  for (const auto& [suffix, heading] : {std::pair{"table", "@TABLE\n"}, {"tree", "@TREE\n"}}) {
    if (const std::optional<RuleText> bare = shelf.read(fmt::format("{}.{}", name, suffix))) {
      return RuleText{bare->origin, heading + bare->text, 1};
    }
  }
  return std::nullopt;
}

/// Goes through the places that may hold a rule, in order.
class RuleFinder {
 public:
  explicit RuleFinder(const RuleSearch& search) : search_(search) {}

  [[nodiscard]] std::size_t users_places() const {
    return 1 + std::ranges::count(search_.shelves, false, &RuleShelf::is_installed);
  }
  [[nodiscard]] std::size_t places() const { return search_.shelves.size() + 2; }

  [[nodiscard]] std::optional<RuleText> at(std::size_t place, std::string_view name) const {
    if (place == 0) return rule_behind_pattern(name, search_.own_file);
    if (place <= search_.shelves.size()) return rule_on_shelf(name, search_.shelves[place - 1]);
    const std::string_view text = built_in_rule_file(name);
    if (text.empty()) return std::nullopt;
    return RuleText{"the built-in rule", std::string(text)};
  }

  /// Of the first file of that name, before the place `end`, that has any.
  [[nodiscard]] std::optional<std::string> colours(std::string_view name, std::size_t end) const {
    std::optional<std::string> lines;
    for (std::size_t place = 0; !lines && place < end; ++place) lines = colours_of(at(place, name));
    return lines;
  }

  /// `Worm-1040512` shares those of `Worm-shared`.
  [[nodiscard]] std::optional<std::string> family_colours(std::string_view name) const {
    const std::size_t hyphen = name.rfind('-');
    if (hyphen == npos) return std::nullopt;
    return colours(fmt::format("{}-shared", name.substr(0, hyphen)), places());
  }

 private:
  const RuleSearch& search_;
};

std::optional<Transitions> transitions_of(const RuleText& rule, std::uint64_t memory) {
  std::optional<Section> section = section_of(rule.text, {"@table", "@tree"});
  if (!section) return std::nullopt;
  try {
    const bool is_table = lowercase(section->heading()).starts_with("@table");
    return is_table ? read_table(*section, memory) : read_tree(*section, memory);
  } catch (const Error& error) {
    rethrow_behind(fmt::format("{}, line {}: ", rule.origin, section->line() - rule.added_lines),
                   error);
  }
}

/// The text under the name that it was found by, whatever its own first line says.
std::string source_of(std::string_view name, std::string_view text) {
  if (const std::optional<Section> first = Section(text).next_section()) {
    const std::string_view heading = first->heading();
    text.remove_prefix(heading.data() - text.data());
    if (name_in_heading(heading)) text.remove_prefix(heading.size());
  }
  const bool ends_line = text.ends_with('\n') || text.ends_with('\r');
  return fmt::format("@RULE {}{}{}{}", name, text.starts_with('@') ? "\n" : "", text,
                     ends_line ? "" : "\n");
}

}  // namespace

std::optional<Rule> find_rule_file(std::string_view name, const RuleSearch& search,
                                   RulePlaces places) {
  if (printable(name) != name) return std::nullopt;  // Reports will show it.
  const RuleFinder finder(search);
  const bool is_users = places == RulePlaces::the_users;
  const std::size_t end = is_users ? finder.users_places() : finder.places();
  for (std::size_t place = is_users ? 0 : finder.users_places(); place < end; ++place) {
    const std::optional<RuleText> rule = finder.at(place, name);
    std::optional<Transitions> found = rule ? transitions_of(*rule, search.memory) : std::nullopt;
    if (!found) continue;
    RuleFacts facts{.family = Rule::Family::table,
                    .name = std::string(name),
                    .states = found->diagram.states,
                    .isotropic = found->isotropic,
                    .colours = gradient_colours(found->diagram.states),
                    .source = source_of(name, rule->text),
                    .is_installed = !is_users,
                    .hex_isotropic = found->hex_isotropic,
                    .cell_shape = found->cell_shape};
    const std::optional<std::string> own_colours = colours_of(rule);
    std::optional<std::string> colours = finder.colours(name, place);
    if (!colours) colours = own_colours ? own_colours : finder.family_colours(name);
    if (colours) read_colours(Section(*colours), facts.colours);
    // Borrowed colours travel with the rule.
    if (colours && !own_colours) facts.source += fmt::format("@COLORS\n{}\n", trimmed(*colours));
    return RuleAccess::make(
        std::make_shared<TableRule>(std::move(facts), std::move(found->diagram)));
  }
  if (is_users) return std::nullopt;
  // A built-in rule by another spelling is whatever its proper name is.
  if (const std::string_view proper = built_in_rule_name(name); !proper.empty()) {
    return find_rule_file(proper, search, places);
  }
  for (std::size_t place = 0; place < end; ++place) {
    if (const std::optional<RuleText> rule = finder.at(place, name)) {
      throw Error(fmt::format("{} has no @TABLE or @TREE", rule->origin));
    }
  }
  return std::nullopt;
}

void require_finite_grid_if_needed(const Rule& rule) {
  if (keeps_space_empty(rule) || is_finite(rule.grid())) return;
  throw Error("the rule changes empty space, so it needs a grid that is bounded both ways");
}

}  // namespace swarlife
