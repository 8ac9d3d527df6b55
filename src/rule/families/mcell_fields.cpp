#include "rule/families/mcell_fields.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rule/definition.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {

MCellFields::MCellFields(std::string_view text, std::string_view keys) {
  const std::vector<std::string_view> known = split_words(keys, " ");
  for (std::string_view field : split_words(text, ",/")) {
    const auto key =
        std::ranges::find_if(known, [&](std::string_view one) { return take_prefix(field, one); });
    if (key == known.end())
      throw Error(fmt::format("{} is no part of such a rule", excerpt(field)));
    fields_.emplace_back(*key, lowercase(field));
  }
}

std::string MCellFields::text(std::string_view key) const {
  std::string last;
  for (const auto& [name, value] : fields_) {
    if (name == key) last = value;
  }
  return last;
}

bool MCellFields::has(std::string_view key) const {
  return std::ranges::any_of(fields_, [&](const auto& field) { return field.first == key; });
}

std::vector<int> MCellFields::numbers(std::string_view key) const {
  constexpr int largest = 1 << 16;
  std::vector<int> all;
  for (const auto& [name, value] : fields_) {
    for (std::string_view word : split_words(name == key ? std::string_view(value) : "", ";")) {
      const int sign = take_prefix(word, "-") ? -1 : 1;
      all.push_back(sign *
                    number_between(word, 0, largest, fmt::format("the number behind '{}'", key)));
    }
  }
  return all;
}

int MCellFields::number(std::string_view key, int least, int most) const {
  const std::vector<int> all = numbers(key);
  const int last = all.empty() ? 0 : all.back();
  if (last >= least && last <= most) return last;
  throw Error(
      fmt::format("the number behind '{}' must be from {} to {}, not {}", key, least, most, last));
}

int MCellFields::states(std::string_view key) const {
  return std::max(2, number(key, 0, most_states));
}

}  // namespace swarlife
