#pragma once

#include <memory>

#include "interpreter.hpp"

namespace swarlife::python {

/// A rule, with a universe kept from its last small run so that the next starts at once.
/// Python's lock guards it.
class SharedRule {
 public:
  explicit SharedRule(Rule rule) : rule_(std::move(rule)) {}

  [[nodiscard]] const Rule& rule() const { return rule_; }

  Pattern advance(const Pattern& cells, const BigInt& generation, const BigInt& generations);

 private:
  struct Kept {
    PreparedRule prepared;
    int process;
    std::unique_ptr<Universe> universe{};
  };

  Kept& kept();

  Rule rule_;
  std::unique_ptr<Kept> kept_;
};

void bind_rules(py::module_& module);

}  // namespace swarlife::python
