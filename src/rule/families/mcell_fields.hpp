#pragma once

// The rules of Mirek Wojtowicz's MCell, as the lexicon and the web version of that program give
// them.

#include <string>
#include <string_view>
#include <vector>

#include "swarlife/rule.hpp"

namespace swarlife {

/// A rule such as `R2,C3,S1,S2,B3`: fields that are each a key and a value, in any order.
class MCellFields {
 public:
  /// `keys` is in lower case, with blanks between. Throws Error on a field with none of them.
  MCellFields(std::string_view text, std::string_view keys);

  /// The value of the last field with the key, in lower case; empty without one.
  [[nodiscard]] std::string text(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const;

  /// The whole numbers in all fields with the key, which may each list several with `;` between.
  [[nodiscard]] std::vector<int> numbers(std::string_view key) const;

  /// 0 without such a field. Throws Error outside the limits.
  [[nodiscard]] int number(std::string_view key, int least, int most) const;

  /// The number of states under a key that gives less than 3 for two.
  [[nodiscard]] int states(std::string_view key) const;

 private:
  std::vector<std::pair<std::string_view, std::string>> fields_;
};

// Each generation writes the next row from the one above, and older rows stay, as under a W rule.
Rule one_dimensional_binary(std::string_view text, const Grid& grid);
Rule one_dimensional_totalistic(std::string_view text, const Grid& grid);

}  // namespace swarlife
