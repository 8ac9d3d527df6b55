#pragma once

// The sections of a Golly rule file. Their readers throw Error with the bare cause, and leave the
// Section at the line that is to blame.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "rule/tables/diagram.hpp"

namespace swarlife {

/// Some lines of a rule file, which may end in LF, CRLF or CR.
class Section {
 public:
  explicit Section(std::string_view text) : rest_(text) {}

  /// The next line that has more than a comment, without that and without blanks round it.
  std::optional<std::string_view> next_line();

  /// The next section whose heading starts `@`.
  std::optional<Section> next_section();

  [[nodiscard]] std::string_view heading() const { return heading_; }
  [[nodiscard]] std::string_view text() const { return rest_; }
  [[nodiscard]] std::int64_t line() const { return line_; }

 private:
  std::string_view take_line();

  std::string_view heading_;
  std::string_view rest_;
  std::int64_t line_ = 0;
};

struct Transitions {
  Diagram diagram;
  bool isotropic = false;
  bool hex_isotropic = false;
  CellShape cell_shape = CellShape::square;
};

Transitions read_table(Section& section, std::uint64_t memory);
Transitions read_tree(Section& section, std::uint64_t memory);

/// Changes the colours that the section names. As in Golly, other lines are passed over.
void read_colours(Section section, std::vector<Colour>& colours);

}  // namespace swarlife
