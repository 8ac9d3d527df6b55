#include "rule/tables/table_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <map>

#include "rule/tables/diagram_builder.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

class TableLineReader {
 public:
  explicit TableLineReader(std::uint64_t memory) : memory_(memory) {}

  void read(std::string_view line) {
    // Golly reads a line only as far as it needs to, so tables have remarks in other styles.
    line = trimmed(line.substr(0, std::min(line.find("//"), line.find(';'))));
    if (line.empty()) return;
    std::string_view rest = line;
    const bool is_variable = take_prefix(rest, "var") && !rest.empty() && is_blank(rest[0]);
    if (const std::size_t colon = line.find(':');
        colon != npos && !is_variable && is_setting(line, colon)) {
      return read_descriptor(lowercase(trimmed(line.substr(0, colon))),
                             trimmed(line.substr(colon + 1)));
    }
    require_descriptors();
    has_content_ = true;
    if (is_variable) {
      if (rest.ends_with(']') || rest.ends_with(')')) rest.remove_suffix(1);
      return read_variable(split_words(rest, " \t={},"));
    }
    read_transition(entries_of(line));
  }

  TableLines finish() && {
    require_descriptors();
    return std::move(table_);
  }

 private:
  struct Variable {
    std::vector<std::uint8_t> listed;
    std::uint32_t set;
  };

  /// The name of a variable may have a colon too.
  [[nodiscard]] bool is_setting(std::string_view line, std::size_t colon) const {
    return is_letter(line[0]) && line.substr(0, colon).find(',') == npos &&
           !variables_.contains(line.substr(0, line.find_first_of(" \t,")));
  }

  void read_descriptor(std::string_view key, std::string_view value) {
    value = value.substr(0, value.find_first_of(" \t"));
    if (key == "symmetries") {
      symmetry_name_ = value;
    } else if (key != "n_states" && key != "neighborhood") {
      throw Error(fmt::format(
          "a table has no setting {}, only n_states, neighborhood and symmetries", excerpt(key)));
    } else if (has_content_) {
      const bool is_repeated = key == "n_states"
                                   ? number_in(value) == table_.states
                                   : table_neighbourhood(value).data() == table_.cells.data();
      if (!is_repeated)
        throw Error(fmt::format("{} must come before the variables and transitions", key));
    } else if (key == "neighborhood") {
      table_.cells = table_neighbourhood(value);
    } else {
      table_.states = number_between(value, 2, most_states, key);
      table_.sets.clear();
      set_indices_.clear();
      for (int state = 0; state < table_.states; ++state)
        add_set({static_cast<std::uint8_t>(state)});
    }
    if (symmetry_name_ && !table_.cells.empty()) {
      symmetry_ = table_symmetry(*symmetry_name_, table_.neighbours());
    }
  }

  void require_descriptors() const {
    const std::string_view missing = table_.states == 0     ? "n_states"
                                     : table_.cells.empty() ? "neighborhood"
                                                            : "symmetries";
    if (table_.states != 0 && !table_.cells.empty() && symmetry_name_) return;
    throw Error(fmt::format("{} must be given at the start of the table", missing));
  }

  std::uint32_t add_set(std::vector<std::uint8_t> states) {
    std::ranges::sort(states);
    const auto [place, is_new] =
        set_indices_.emplace(std::string(states.begin(), states.end()), table_.sets.size());
    if (is_new) table_.sets.push_back(std::move(states));
    return place->second;
  }

  [[nodiscard]] std::uint8_t state_in(std::string_view word) const {
    if (!number_in(word)) {
      throw Error(fmt::format("{} is no state, and no variable defined so far", excerpt(word)));
    }
    return static_cast<std::uint8_t>(number_between(word, 0, table_.states - 1, "a state"));
  }

  void read_variable(const std::vector<std::string_view>& words) {
    if (words.size() < 2) throw Error("a variable needs a name and states, as in var a={0,1}");
    std::vector<std::uint8_t> listed;
    std::bitset<most_states> seen;
    const auto add = [&](std::uint8_t state) {
      if (!seen[state]) listed.push_back(state);
      seen[state] = true;
    };
    for (const std::string_view word : std::span(words).subspan(1)) {
      if (const auto known = variables_.find(word); known != variables_.end()) {
        std::ranges::for_each(known->second.listed, add);
      } else {
        add(state_in(word));
      }
    }
    variables_[words[0]] = {listed, add_set(listed)};
    DiagramBuilder::expect(expansion_ += 4 + static_cast<double>(listed.size()) / 8, memory_);
  }

  /// Words behind the last entry are a remark, unless they could be more entries.
  [[nodiscard]] std::vector<std::string_view> entries_of(std::string_view line) const {
    std::vector<std::string_view> words = split_words(line, " \t,");
    const std::size_t wanted = table_.cells.size() + 1;
    if (line.substr(0, words.empty() ? 0 : words[0].size() + 1).find(',') == npos &&
        !words.empty() && table_.states <= 10 && words[0].size() > 2 && number_in(words[0])) {
      const std::string_view digits = words[0];
      words.clear();
      for (std::size_t i = 0; i < digits.size(); ++i) words.push_back(digits.substr(i, 1));
    }
    if (words.size() > wanted && !number_in(words[wanted]) && !variables_.contains(words[wanted])) {
      words.resize(wanted);
    }
    if (words.size() == wanted) return words;
    throw Error(fmt::format(
        "too {} entries: a transition takes {} (the cell, {} neighbours and its new state), not {}",
        words.size() < wanted ? "few" : "many", wanted, table_.neighbours(), words.size()));
  }

  void read_transition(const std::vector<std::string_view>& words) {
    TableLine line{{}, {}, symmetry_};
    line.entries.reserve(words.size());
    std::map<std::string_view, BoundVariable> bound;
    for (const std::string_view& word : words) {
      const auto known = variables_.find(word);
      line.entries.push_back(known == variables_.end() ? state_in(word) : known->second.set);
      if (table_.sets[line.entries.back()].size() == 1) continue;
      if (std::ranges::count(words, word) > 1) {
        bound[word].states = known->second.listed;
        bound[word].entries.push_back(static_cast<int>(&word - words.data()));
      } else if (&word == &words.back()) {
        throw Error(fmt::format("the new state is the variable {}, which is not among the inputs",
                                excerpt(word)));
      }
    }
    double copies = symmetry_.permutes ? 8 : symmetry_.turns * (symmetry_.reflects ? 2 : 1);
    for (auto& [name, variable] : bound) {
      copies *= static_cast<double>(variable.states.size());
      line.bound.push_back(std::move(variable));
    }
    DiagramBuilder::expect(expansion_ += 3 + copies, memory_);
    table_.lines.push_back(std::move(line));
  }

  std::uint64_t memory_;
  TableLines table_;
  std::optional<std::string_view> symmetry_name_;
  TableSymmetry symmetry_;
  std::map<std::string_view, Variable> variables_;
  std::map<std::string, std::uint32_t> set_indices_;  // By their states, a byte each.
  bool has_content_ = false;
  double expansion_ = 0;  // In transitions, with an allowance for the lines themselves.
};

}  // namespace

TableLines read_table_lines(Section& section, std::uint64_t memory) {
  TableLineReader reader(memory);
  while (const std::optional<std::string_view> line = section.next_line()) reader.read(*line);
  return std::move(reader).finish();
}

}  // namespace swarlife
