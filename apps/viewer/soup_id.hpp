#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace swarlife::viewer {

/// A soup of a census. The symmetry and the rule are empty where the text leaves them out.
struct NamedSoup {
  std::string id;
  std::string symmetry{};
  std::string rule{};
};

/// Reads `ID`, `ID SYMMETRY`, `ID SYMMETRY RULE`, the `swarlife view --hashsoup` line of a census,
/// or the address of a soup on Catagolue. None for any other text, such as a mistyped apgcode.
std::optional<NamedSoup> soup_named_by(std::string_view text);

}  // namespace swarlife::viewer
