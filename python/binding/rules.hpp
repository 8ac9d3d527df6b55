#pragma once

#include <memory>

#include "interpreter.hpp"

namespace swarlife::python {

/// A rule, with a universe kept from its last small run so that the next starts at once.
/// Python's lock guards it.
class SharedRule : public Rule {
 public:
  explicit SharedRule(Rule rule) : Rule(std::move(rule)) {}

  Pattern advance(const Pattern& cells, const BigInt& generation, const BigInt& generations);

 private:
  struct Kept {
    PreparedRule prepared;
    int process;
    std::unique_ptr<Universe> universe{};
  };

  Kept& kept();

  std::unique_ptr<Kept> kept_;
};

}  // namespace swarlife::python
