#pragma once

// A command describes itself as data. The parser, --help, the man page and the shell completion
// are all made from that description.

#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "support/values.hpp"

namespace swarlife::cli {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_bad_usage = 2;

/// The command line itself is wrong. Any other exception ends the program with exit_failed.
using UsageError = BadValue;

inline int exit_status_of(const std::exception& error) {
  return dynamic_cast<const UsageError*>(&error) != nullptr ? exit_bad_usage : exit_failed;
}

struct Option {
  std::string names;  ///< `-g,--generations`, `--json`, or `PATTERN` for a positional argument.
  std::string value;  ///< The `N` of `-g N`; empty for a flag or a positional argument.
  std::string help;   ///< One line.
  bool required = false;
  std::vector<std::string_view> choices{};  ///< If there are any, other values are refused.
  std::string environment{};                ///< A variable that stands in for the option.
  bool repeats = false;                     ///< Every value counts, not just the last.

  [[nodiscard]] bool is_positional() const { return names.front() != '-'; }
  [[nodiscard]] bool is_flag() const { return !is_positional() && value.empty(); }

  /// The last of the names, by which Arguments knows the option.
  [[nodiscard]] std::string key() const { return names.substr(names.rfind(',') + 1); }
};

using Options = std::vector<Option>;

inline Options joined(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) all.insert(all.end(), group.begin(), group.end());
  return all;
}

/// The options that the user gave, by Option::key().
class Arguments {
 public:
  void set(const std::string& key, const std::string& value) { values_[key] = {value}; }
  void add(const std::string& key, const std::string& value) { values_[key].push_back(value); }
  void rename(const std::string& key, const std::string& to) {
    values_[to] = std::move(values_.extract(key).mapped());
  }

  [[nodiscard]] bool has(std::string_view key) const { return values_.contains(key); }

  [[nodiscard]] std::optional<std::string> text(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::nullopt : std::optional(found->second.back());
  }

  /// Of an option that repeats, in order.
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::vector<std::string>() : found->second;
  }

  /// The value after `parse`, such as parse_count. Its UsageError gains the option's name.
  template <typename Parse>
  [[nodiscard]] auto get(std::string_view key, Parse parse) const
      -> std::optional<std::invoke_result_t<Parse, std::string_view>> {
    const std::optional<std::string> value = text(key);
    if (!value) return std::nullopt;
    try {
      return parse(*value);
    } catch (const UsageError& error) {
      throw UsageError(std::string(key) + ": " + error.what());
    }
  }

  void forbid_together(const std::string& first, const std::string& second) const {
    if (has(first) && has(second)) throw UsageError(first + " does not go with " + second);
  }

  void require_with(const std::string& key, const std::string& needed) const {
    if (has(key) && !has(needed)) throw UsageError(key + " needs " + needed);
  }

 private:
  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

struct Command {
  std::string name;
  std::string summary;  ///< One line.
  Options options;
  std::vector<std::string> examples;  ///< Whole command lines.
  int (*run)(const Arguments&);       ///< Returns the exit status.
  std::string notes{};                ///< Shown under the options, in lines of under 80 columns.

  /// For the build's own use.
  [[nodiscard]] bool is_hidden() const { return name.front() == '_'; }
};

}  // namespace swarlife::cli
