#include "swarlife/rule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "rule/marks.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

std::string without_blanks(std::string_view text) {
  std::string packed = without_typography(text);
  std::erase_if(packed, is_blank);
  // The punctuation of the header or the sentence that the rule was copied from.
  packed.erase(packed.find_last_not_of(",;.") + 1);
  return packed;
}

std::string_view name_in(std::string_view packed) { return packed.substr(0, packed.find(':')); }

Grid grid_in(std::string_view packed) {
  const std::size_t colon = packed.find(':');
  return colon == npos ? Grid{} : parse_grid(lowercase(packed.substr(colon + 1)));
}

/// Removes `History` or `Super` from the end of a name.
std::optional<Rule::Family> take_marks_suffix(std::string_view& name) {
  if (is_map(name)) return std::nullopt;
  const std::string lower = lowercase(name);
  for (const auto& [suffix, family] :
       {std::pair{std::string_view("history"), Rule::Family::history},
        {"super", Rule::Family::super}}) {
    if (lower.ends_with(suffix) && lower != suffix) {
      name.remove_suffix(suffix.size());
      return family;
    }
  }
  return std::nullopt;
}

/// Any rule whose text says all about it, except Larger than Life.
Rule parse_notation(std::string_view name) {
  const std::optional<Rule::Family> marks = take_marks_suffix(name);
  const std::optional<Rule> counted = parse_generations(name);
  if (counted && !marks) return *counted;
  if (counted && counted->states() > 2) throw Error("History and Super need a two-state rule");
  if (marks) {
    return marked_rule(parse_two_states(counted ? counted->text() : name, MapOrder::more_states),
                       *marks);
  }
  SpelledTable spelled = parse_two_states(name);
  return RuleAccess::make(spelled.table, std::move(spelled.text));
}

/// Whether the text is a word, rather than a notation with a mistake in it.
bool is_word(std::string_view name) {
  const std::string lower = lowercase(name);
  const bool is_numbered =
      lower.size() > 1 && (lower[0] == 'w' || lower[0] == 'g') && is_digit(lower[1]);
  if (is_numbered || lower.starts_with("map") || lower.find('/') != npos) return false;
  const std::size_t counts = lower.find_first_not_of("bs");
  return counts != npos && is_letter(lower[counts]) && lower.substr(counts) != "h" &&
         lower.substr(counts) != "v";
}

/// The families that stay out, unless a rule file goes by the name.
void refuse_by_name(std::string_view name) {
  const std::string key = name_key(name);
  if (key.ends_with("investigator")) throw Error("Investigator rules are not supported");
  if (key == "jvn29" || key == "nobili32" || key == "hutton32") {
    throw Error(
        fmt::format("the JvN rules are not built in, and need a file {}.rule", printable(name)));
  }
  std::string_view base = name;
  take_marks_suffix(base);
  const std::string lower = lowercase(base);
  for (const std::string_view grid : {"l", "le", "lv", "li", "lo"}) {
    if (lower.find('/') != npos && !lower.starts_with("map") && lower.ends_with(grid)) {
      throw Error("triangular grids are not supported");
    }
  }
}

Rule parse_packed(std::string_view packed, const RuleSearch& search) {
  const std::string_view name = name_in(packed);
  const Grid grid = grid_in(packed);
  try {
    return RuleAccess::on_grid(parse_notation(name), grid);
  } catch (const Error&) {
    if (name.empty()) throw;
    if (std::optional<Rule> rule = parse_other_family(name, grid, search)) return *rule;
    refuse_by_name(name);
    if (!is_word(name)) throw;
  }
  throw Error("it is no known name, and no rule file goes by it");
}

template <class Parse>
auto naming_the_rule(std::string_view text, Parse parse) {
  const auto message = [&](const Error& error) {
    return fmt::format("cannot use the rule {}: {}", excerpt(text), error.what());
  };
  try {
    return parse(without_blanks(text));
  } catch (const MemoryError& error) {
    throw MemoryError(message(error));
  } catch (const Error& error) {
    throw Error(message(error));
  }
}

}  // namespace

bool has_marked_states(std::string_view rule_text) {
  const std::string packed = without_blanks(rule_text);
  std::string_view name = name_in(packed);
  return take_marks_suffix(name).has_value();
}

bool may_name_a_file(std::string_view text) {
  const std::string packed = without_blanks(text);
  const std::string_view name = name_in(packed);
  if (name.empty() || name.find_first_of("/,") != npos) return false;
  try {
    parse_notation(name);
    return false;
  } catch (const Error&) {
    return true;
  }
}

Grid grid_of(std::string_view text) { return naming_the_rule(text, grid_in); }

Rule parse_rule(std::string_view text, const RuleSearch& search) {
  return naming_the_rule(text,
                         [&](std::string_view packed) { return parse_packed(packed, search); });
}

Rule::Rule() : text_("B3/S23") {
  static const Table life = life_table();
  table_ = life;
}

Rule Rule::parse(std::string_view text) { return parse_rule(text, {}); }

Rule Rule::find(std::string_view text, const std::vector<std::string>& folders) {
  return parse_rule(text, {.folders = folders});
}

}  // namespace swarlife
