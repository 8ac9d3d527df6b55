#pragma once

// Catagolue's soups: the 256 bits of the SHA-256 of an id, laid out by a symmetry.

#include <string>
#include <string_view>

#include "analysis/cell_rows.hpp"
#include "swarlife/rule.hpp"

namespace swarlife {

struct SoupLayout;

class SoupMaker {
 public:
  /// Throws Error on an unknown symmetry.
  explicit SoupMaker(std::string_view symmetry, const Rule& rule = {});

  /// The usual name of the symmetry: `C1` for `g1`.
  [[nodiscard]] std::string symmetry() const;

  [[nodiscard]] CellRows cells(std::string_view id) const;

 private:
  const SoupLayout* layout_ = nullptr;
  int inflations_ = 0;
  bool is_hexagonal_;
  bool is_centred_;
};

/// Throws Error unless the seed can stand in every format and on a terminal.
void check_seed(std::string_view seed);

/// In lower-case hexadecimal.
std::string md5_text(std::string_view text);

}  // namespace swarlife
