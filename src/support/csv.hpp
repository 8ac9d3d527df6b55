#pragma once

#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>

namespace swarlife {

/// Users' text as one field of RFC 4180. What a spreadsheet would take for a formula gets the
/// apostrophe that makes it text.
inline std::string csv_field(std::string_view text) {
  std::string field(text);
  if (field.find_first_of("=+-@\t\r") == 0) field.insert(0, "'");
  if (field.find_first_of(",;\"\n\r") == std::string::npos) return field;
  return (std::ostringstream() << std::quoted(field, '"', '"')).str();
}

}  // namespace swarlife
