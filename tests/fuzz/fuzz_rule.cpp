// Any text is either refused in printable words or is a rule whose canonical text reads back.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "support/text.hpp"
#include "swarlife/error.hpp"
#include "swarlife/rule.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace swarlife;
  Rule rule;
  try {
    rule = Rule::parse({reinterpret_cast<const char*>(data), size});
  } catch (const Error& error) {
    if (printable(error.what()) != error.what()) std::abort();
    return 0;
  }
  const Rule again = Rule::parse(rule.text());
  if (again != rule || again.text() != rule.text()) std::abort();
  return 0;
}
