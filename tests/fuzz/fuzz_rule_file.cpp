// Any text is either refused in printable words, or is a rule file whose diagram gives states that
// the rule has, and which reads back from the copy that saved patterns carry.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "rule/definition.hpp"
#include "rule/spelling.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace swarlife;
  const auto parse = [](std::string_view file) {
    return parse_rule("Fuzzed:T9,9", {.own_file = file, .memory = 1 << 22});
  };
  Rule rule;
  try {
    rule = parse("@RULE Fuzzed\n" + std::string(reinterpret_cast<const char*>(data), size));
  } catch (const Error& error) {
    if (printable(error.what()) != error.what()) std::abort();
    return 0;
  }
  const RuleDefinition& definition = *RuleAccess::definition(rule);
  std::array<std::uint8_t, 9> cells{};
  for (std::size_t i = 0; i < size; ++i) {
    cells[i % cells.size()] = static_cast<std::uint8_t>(data[i] % rule.states());
    if (definition.next({&cells[4], 3}) >= rule.states()) std::abort();
  }
  if (parse(definition.facts().source) != rule) std::abort();
  return 0;
}
