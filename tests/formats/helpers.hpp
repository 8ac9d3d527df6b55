#pragma once

#include <gtest/gtest.h>
#include <zlib.h>

#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "error_of.hpp"
#include "swarlife/swarlife.hpp"

namespace swarlife {

inline void PrintTo(const Pattern& pattern, std::ostream* out) {
  *out << write_text({pattern}, Format::macrocell);
}

using Texts = std::vector<std::string>;

inline Pattern cells_at(const std::vector<Cell>& cells) { return Pattern::from_cells(cells); }

inline Pattern glider() { return cells_at({{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}); }

inline Pattern after(const Document& start, const BigInt& generations,
                     const UniverseOptions& options = {}) {
  Universe universe(start.pattern, start.rule, start.generation, options);
  universe.advance(generations);
  return universe.pattern();
}

inline bool mentions(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

/// Each text is refused with its words in the message.
inline void expect_refused(const std::vector<std::pair<std::string, std::string>>& cases,
                           const ReadOptions& options = {}) {
  for (const auto& entry : cases) {
    EXPECT_PRED2(mentions, error_of([&] { read_text(entry.first, options); }), entry.second)
        << entry.first.substr(0, 200);
  }
}

inline std::string warnings_on_reading(std::string_view text) {
  std::string warnings;
  read_text(text, {.warn = [&](const std::string& message) { warnings += message + '\n'; }});
  return warnings;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (auto at = text.find(old); at != std::string::npos; at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

inline std::string gzipped(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, 9, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

}  // namespace swarlife
