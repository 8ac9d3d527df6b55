#include "rule/tables/rule_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include "os/machine.hpp"
#include "rule/tables/sections.hpp"
#include "rule/topology.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// The text of one rule, and what to call it in a message.
struct RuleText {
  std::string origin;
  std::string text;
};

/// The first section with one of the headings, and that heading.
std::optional<Section> section_of(std::string_view text,
                                  std::initializer_list<std::string_view> any,
                                  std::string_view& heading) {
  Section file(text, 0);
  while (const std::optional<Section> section = file.next_section(heading)) {
    heading = heading.substr(0, heading.find_first_of(" \t#"));
    if (std::ranges::find(any, heading) != any.end()) return section;
  }
  return std::nullopt;
}

std::optional<Section> colours_of(std::string_view text) {
  std::string_view heading;
  return section_of(text, {"@COLORS"}, heading);
}

/// What follows `@RULE` on a line, if that starts it.
std::optional<std::string_view> name_in_heading(std::string_view heading) {
  const std::vector<std::string_view> words = split_words(heading, " \t");
  if (words[0] != "@RULE") return std::nullopt;
  return words.size() > 1 ? words[1] : "";
}

/// The rule of that name among those that stand behind a pattern.
std::optional<RuleText> rule_behind_pattern(std::string_view name, std::string_view text) {
  Section file(text, 0);
  const char* start = nullptr;
  const char* end = text.data() + text.size();
  for (std::string_view heading; file.next_section(heading);) {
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

std::optional<RuleText> rule_in_folder(std::string_view name, const std::string& folder,
                                       std::uint64_t memory) {
  // Without a separator, a name cannot lead out of the folder.
  const auto is_unsafe = [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; };
  if (std::ranges::any_of(name, is_unsafe)) return std::nullopt;
  const std::string path = std::filesystem::path(folder) / fmt::format("{}.rule", name);
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);  // Of regular files only.
  if (failure) return std::nullopt;
  RuleText rule{printable(path), {}};
  if (size > memory / 4) {
    throw MemoryError(fmt::format("{} is too large for the memory budget of {}", rule.origin,
                                  format_bytes(static_cast<double>(memory))));
  }
  rule.text.resize(size);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file || std::fread(rule.text.data(), 1, size, file.get()) != size) {
    throw Error(fmt::format("cannot read {}", rule.origin));
  }
  if (rule.text.starts_with("\xef\xbb\xbf")) rule.text.erase(0, 3);
  return rule;
}

/// Goes through the places that may hold a rule, in order.
class RuleFinder {
 public:
  explicit RuleFinder(const RuleSearch& search)
      : own_file_(search.own_file), folders_(search.folders), memory_(search.memory) {
    if (const char* path = std::getenv("SWARLIFE_RULE_PATH")) {
      for (const std::string_view folder : split_words(path, ":")) folders_.emplace_back(folder);
    }
    users_places_ = 1 + folders_.size();
    // As in Golly, the user's own rules come before those that are supplied.
    if (const char* home = std::getenv("HOME"))
      folders_.push_back(std::string(home) + "/.golly/Rules");
    folders_.insert(folders_.end(), {"/usr/share/golly/Rules", "/usr/local/share/golly/Rules"});
  }

  [[nodiscard]] std::size_t users_places() const { return users_places_; }
  [[nodiscard]] std::size_t places() const { return folders_.size() + 2; }
  [[nodiscard]] std::uint64_t memory() { return memory_ = memory_budget(memory_); }

  std::optional<RuleText> at(std::size_t place, std::string_view name) {
    if (place == 0) return rule_behind_pattern(name, own_file_);
    if (place <= folders_.size()) return rule_in_folder(name, folders_[place - 1], memory());
    const std::string_view text = built_in_rule_file(name);
    if (text.empty()) return std::nullopt;
    return RuleText{"the built-in rule", std::string(text)};
  }

  /// The first file with colours, up to the rule's own, or else that of its family: `Worm-1040512`
  /// shares those of `Worm-shared`.
  std::optional<RuleText> with_colours(std::string_view name, std::size_t own_place) {
    for (std::size_t place = 0; place <= own_place; ++place) {
      if (auto rule = at(place, name); rule && colours_of(rule->text)) return rule;
    }
    const std::size_t hyphen = name.rfind('-');
    for (std::size_t place = 0; hyphen != npos && place < places(); ++place) {
      auto rule = at(place, fmt::format("{}-shared", name.substr(0, hyphen)));
      if (rule && colours_of(rule->text)) return rule;
    }
    return std::nullopt;
  }

 private:
  std::string_view own_file_;
  std::vector<std::string> folders_;
  std::uint64_t memory_;
  std::size_t users_places_ = 0;
};

std::optional<Transitions> transitions_of(const RuleText& rule, std::uint64_t memory) {
  std::string_view heading;
  std::optional<Section> section = section_of(rule.text, {"@TABLE", "@TREE"}, heading);
  if (!section) return std::nullopt;
  const auto placed = [&](const Error& error) {
    return fmt::format("{}, line {}: {}", rule.origin, section->line(), error.what());
  };
  try {
    return heading == "@TABLE" ? read_table(*section, memory) : read_tree(*section, memory);
  } catch (const MemoryError& error) {
    throw MemoryError(placed(error));
  } catch (const Error& error) {
    throw Error(placed(error));
  }
}

/// The text under the name that it was found by, whatever its own first line says.
std::string source_of(std::string_view name, std::string_view text) {
  std::string_view heading;
  if (Section(text, 0).next_section(heading)) {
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
  RuleFinder finder(search);
  const bool is_users = places == RulePlaces::the_users;
  const std::size_t end = is_users ? finder.users_places() : finder.places();
  for (std::size_t place = is_users ? 0 : finder.users_places(); place < end; ++place) {
    const std::optional<RuleText> rule = finder.at(place, name);
    std::optional<Transitions> found = rule ? transitions_of(*rule, finder.memory()) : std::nullopt;
    if (!found) continue;
    RuleFacts facts{.family = Rule::Family::table,
                    .name = std::string(name),
                    .states = found->diagram.states,
                    .isotropic = found->isotropic,
                    .colours = gradient_colours(found->diagram.states),
                    .source = is_users ? source_of(name, rule->text) : ""};
    if (const std::optional<RuleText> coloured = finder.with_colours(name, place)) {
      read_colours(*colours_of(coloured->text), facts.colours);
    }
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
  throw Error("the table changes empty space, so it needs a grid that is bounded both ways");
}

}  // namespace swarlife
