#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace swarlife {

/// Union-find over 0, 1, 2 and so on. The least member of a set is its root.
class DisjointSets {
 public:
  using Label = std::uint32_t;

  explicit DisjointSets(std::size_t size = 0) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Label root_of(Label label) {
    while (parents_[label] != label) label = parents_[label] = parents_[parents_[label]];
    return label;
  }

  /// False if they were together already.
  bool join(Label first, Label second) {
    first = root_of(first);
    second = root_of(second);
    parents_[std::max(first, second)] = std::min(first, second);
    return first != second;
  }

  /// For each member the number of its set, counted from 0 in the order of the roots.
  struct Numbering {
    std::vector<Label> numbers;
    Label count = 0;
  };
  [[nodiscard]] Numbering numbered() const {
    Numbering result{std::vector<Label>(parents_.size())};
    for (Label label = 0; label < parents_.size(); ++label) {
      result.numbers[label] =
          parents_[label] == label ? result.count++ : result.numbers[parents_[label]];
    }
    return result;
  }

 private:
  std::vector<Label> parents_;
};

}  // namespace swarlife
