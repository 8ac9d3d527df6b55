#include "formats/lookahead.hpp"

#include "formats/plaintext.hpp"
#include "formats/reading.hpp"
#include "formats/rle_header.hpp"
#include "support/text.hpp"

namespace swarlife {
namespace {

/// Damaged cells count too, so that the damage is reported. Words like `Sorry!` do not.
bool is_line_of_cells(std::string_view text) {
  const std::string_view runs = text.substr(0, text.find('!'));
  if (runs.empty() || consists_of(runs, "bo.ABO \t"))
    return runs.empty() || has_any_of(runs, "boAO");
  if (!has_any_of(runs, "$") && !(has_any_of(runs, "0123456789") && has_any_of(runs, "boAO.")))
    return false;
  return could_be_runs(runs) || !has_any_of(runs, " ");
}

bool has_cells(const HeaderLine& header) { return has_any_of(header.cells, "$!"); }

/// Whether the second line goes on with the header that the first began.
bool continues(const HeaderLine& first, const HeaderLine& second) {
  return !first.has_remark && !(first.width && second.width);
}

}  // namespace

bool starts_macrocell(std::string_view text) { return take_prefix(text, "[m2]"); }
bool starts_mcell(std::string_view text) { return take_prefix(text, "#mcell"); }

Ahead find_sure_pattern(Input& input, std::string_view text) {
  const HeaderLine first = starts_rle_header(text) ? split_rle_header(text) : HeaderLine{};
  if (has_cells(first)) return Ahead::here;
  // The header that waits for its cells.
  Ahead header = starts_rle_header(text) ? Ahead::here : Ahead::nothing;
  bool is_sentence = first.has_remark;
  for (Input scout = input.preview(); scout.next();) {
    const std::string_view line = scout.text();
    if (starts_macrocell(line) || starts_mcell(line)) return Ahead::later;
    if (line.empty() || line[0] == '#') continue;
    const bool goes_on = header != Ahead::nothing && starts_rle_header(line);
    const std::size_t start = goes_on ? 0 : find_rle_header(line);
    if (start != npos && line[0] != '!') {
      const HeaderLine next = split_rle_header(line.substr(start));
      if (header != Ahead::here || !goes_on || !continues(first, next)) header = Ahead::later;
      if (has_cells(next)) return header;
      is_sentence = next.has_remark;
    } else if (header != Ahead::nothing && is_line_of_cells(line)) {
      return header;
    } else if (input.fences() == 0 && scout.fences() > 0 && has_any_of(line, "$") &&
               looks_like_rle_data(line)) {
      return Ahead::later;
    } else if (header == Ahead::nothing || !is_rule(line)) {
      // A rule alone on a line is the end of a header that a mailer broke.
      header = Ahead::nothing;
    }
  }
  return is_sentence ? Ahead::nothing : header;
}

PictureSurvey survey_picture(Input& input, std::string_view text) {
  PictureSurvey survey;
  int rows = 0;
  const auto add = [&](std::string_view line) {
    if (is_comment_line(line) && !is_hash_row(line)) {
      survey.has_remarks = survey.has_remarks || line[0] == '#';
    } else if (is_picture_row(line)) {
      survey.has_dots = survey.has_dots || line.find('.') != npos;
      survey.has_hashes = survey.has_hashes || line.find('#') != npos;
      survey.has_letters = survey.has_letters || has_any_of(line, live_letters);
      if (++rows == 2 && !survey.has_remarks) survey.second_row_width = line.size();
    } else if (!line.empty()) {
      survey.is_clean = false;
    }
  };
  add(text);
  Input scout = input.preview();
  while (survey.is_clean && !survey.has_letters && scout.next() &&
         scout.fences() == input.fences()) {
    add(scout.text());
  }
  return survey;
}

}  // namespace swarlife
