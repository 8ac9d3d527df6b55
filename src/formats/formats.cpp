#include "formats/formats.hpp"

#include <array>

#include "formats/apgcode.hpp"
#include "formats/plaintext.hpp"
#include "formats/rle_header.hpp"

namespace swarlife {
namespace {

bool is_never_announced(std::string_view /*line*/) { return false; }
bool needs_announcing(std::string_view /*line*/, const FormatClues& /*clues*/) { return false; }

bool has_life_cells(std::string_view line, const FormatClues& clues) {
  return clues.has_life_signature || (clues.has_xlife_tag && is_coordinate_pair(line)) ||
         (clues.has_block && is_picture_row(line));
}

bool has_apgcode(std::string_view line, const FormatClues& /*clues*/) {
  return looks_like_apgcode(line);
}

bool has_hash_cells(std::string_view line, const FormatClues& clues) {
  return is_picture_row(line) && clues.is_drawn_with_hashes(line);
}

bool has_plaintext_cells(std::string_view line, const FormatClues& clues) {
  if (is_picture_row(line)) return true;
  if (is_dblife_command(line) && (clues.has_plaintext_comments || has_any_of(line, "@")))
    return true;
  const bool is_sentence = has_any_of(line, " ") && has_any_of(line, "aeiu");
  return clues.has_plaintext_comments && !is_sentence;
}

bool has_rle_cells(std::string_view line, const FormatClues& clues) {
  return (clues.has_states && looks_like_state_runs(line)) || looks_like_rle_data(line);
}

constexpr auto known_input_formats = std::to_array<InputFormat>({
    {"macrocell", read_macrocell, starts_macrocell, needs_announcing},
    {"MCell", read_mcell, starts_mcell, needs_announcing},
    {"Life 1.05 or 1.06", read_life_10x, is_never_announced, has_life_cells},
    {"apgcode", read_apgcode, is_never_announced, has_apgcode},
    {"a picture of #", read_hash_picture, is_never_announced, has_hash_cells},
    {"plaintext", read_plaintext, is_never_announced, has_plaintext_cells},
    {"RLE", read_rle, starts_rle_header, has_rle_cells},
});

}  // namespace

void FormatClues::note(std::string_view comment) {
  if (comment[0] == '!') {
    has_plaintext_comments = true;
    return;
  }
  const auto [tag, value] = directive_of(comment);
  has_life_signature = has_life_signature || (tag == "life" && value.starts_with("1.0"));
  has_block = has_block || (tag == "p" && is_coordinate_pair(value));
  has_xlife_tag = has_xlife_tag || (tag.size() == 1 && consists_of(tag, "acnor"));
}

std::span<const InputFormat> input_formats() { return known_input_formats; }

}  // namespace swarlife
