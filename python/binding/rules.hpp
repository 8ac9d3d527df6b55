#pragma once

#include <sys/types.h>

#include <memory>
#include <string>
#include <vector>

#include "interpreter.hpp"

namespace swarlife::python {

/// A rule, with a universe kept from its last small run so that the next starts at once.
/// Python's lock guards it.
class SharedRule {
 public:
  SharedRule(Rule rule, std::vector<std::string> folders)
      : rule_(std::move(rule)), folders_(std::move(folders)) {}

  [[nodiscard]] const Rule& rule() const { return rule_; }

  /// Where its file was looked for, so that another process can find it again.
  [[nodiscard]] const std::vector<std::string>& folders() const { return folders_; }

  Pattern advance(const Pattern& cells, const BigInt& generation, const BigInt& generations);

 private:
  struct Kept {
    PreparedRule prepared;
    pid_t process;
    std::unique_ptr<Universe> universe{};
  };

  Kept& kept();

  Rule rule_;
  std::vector<std::string> folders_;
  std::unique_ptr<Kept> kept_;
};

void bind_rules(py::module_& module);

}  // namespace swarlife::python
