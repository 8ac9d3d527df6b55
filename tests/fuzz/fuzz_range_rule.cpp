// Any text is either refused in printable words, or is a rule whose canonical text reads back
// and which leaves empty space empty.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <vector>

#include "rule/ranges/range_rule.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace swarlife;
  Rule rule;
  try {
    rule = parse_range_rule({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    if (printable(error.what()) != error.what()) std::abort();
    return 0;
  }
  const Rule again = Rule::parse(rule.text());
  if (again != rule || again.text() != rule.text()) std::abort();
  if (const auto& definition = RuleAccess::definition(rule)) {
    const std::vector<std::uint8_t> row(2 * rule.range() + 1);
    for (const RuleDefinition* each : {definition.get(), &definition->on_odd_generations()}) {
      if (each->next({&row[rule.range()], 0}) != 0) std::abort();
    }
  }
  return 0;
}
