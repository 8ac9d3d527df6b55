// A census as one HTML page. Every style is under one class, so that a notebook can show it too.

#include <fmt/format.h>
#include <nettle/base64.h>

#include <algorithm>
#include <vector>

#include "formats/apgcode.hpp"
#include "search/census_formats.hpp"
#include "support/numbers.hpp"
#include "swarlife/error.hpp"
#include "swarlife/identify.hpp"

namespace swarlife {
namespace {

constexpr std::string_view census_style = R"(
.swarlife-census { font: 15px/1.4 system-ui, sans-serif; max-width: 76em; margin: 1em auto }
.swarlife-census :is(h1, p) { overflow-wrap: anywhere }
.swarlife-census ol { list-style: none; margin: 0; padding: 0 }
.swarlife-census li { display: grid; grid-template-columns: 104px minmax(0, 1fr); gap: 0 .7em; padding: .5em 0; border-top: 1px solid #8884 }
.swarlife-census li > * { grid-column: 2 }
.swarlife-census li > .picture { grid-area: 1 / 1 / span 4 }
.swarlife-census li code { display: block; overflow-x: auto; white-space: pre; user-select: all }
.swarlife-census pre { margin: .3em 0; max-height: 12em; overflow: auto; user-select: all }
.swarlife-census img { image-rendering: pixelated; border: 1px solid #8886; box-sizing: border-box; max-width: 100%; height: auto }
.swarlife-census summary { cursor: pointer; overflow-wrap: anywhere }
.swarlife-census figure { margin: .5em 0; font-size: 12px; overflow-x: auto }
.swarlife-census figure code { white-space: pre; user-select: all }
.swarlife-census figure img { display: block }
)";

std::string html_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool is_markup = c == '<' || c == '>' || c == '&' || c == '"' || c == '\'';
    escaped += is_markup ? fmt::format("&#{};", static_cast<int>(c)) : std::string(1, c);
  }
  return escaped;
}

/// A BMP of one bit a cell, which for a soup is a tenth the size of an SVG path.
std::vector<std::uint8_t> bitmap_file(const std::vector<Cell>& cells, const CellBox& box) {
  constexpr std::int64_t header = 32;
  const std::int64_t row_bytes = 4 * ceil_div(box.width, 32);
  std::vector<std::uint8_t> file{'B', 'M'};
  const auto put = [&](std::int64_t value, int bytes) {
    for (int i = 0; i < bytes; ++i) file.push_back(static_cast<std::uint8_t>(value >> (8 * i)));
  };
  const std::int64_t size = header + row_bytes * box.height;
  for (const std::int64_t field : {size, std::int64_t{0}, header, std::int64_t{12}}) put(field, 4);
  for (const std::int64_t field : {box.width, box.height}) put(field, 2);
  put(1, 2);         // Planes.
  put(1, 2);         // Bits a pixel.
  put(0xffffff, 3);  // Dead.
  put(0x1b2a41, 3);  // Alive.
  file.resize(size);
  for (const Cell cell : cells) {
    const std::int64_t x = cell.x - box.x;
    file[header + (end_y(box) - 1 - cell.y) * row_bytes + x / 8] |= 0x80 >> x % 8;
  }
  return file;
}

/// About `size` pixels across, in whole pixels a cell.
std::string html_picture(const Pattern& pattern, std::int64_t size) {
  const std::vector<Cell> cells = pattern.cells();
  CellBox box;
  for (const Cell cell : cells) box = hull(box, {cell.x, cell.y, 1, 1});
  box = grown(box, 1);
  if (box.width * box.height > 1 << 20 || std::max(box.width, box.height) >= 1 << 15) return "";
  const std::vector<std::uint8_t> file = bitmap_file(cells, box);
  std::string encoded(BASE64_ENCODE_RAW_LENGTH(file.size()), '\0');
  base64_encode_raw(encoded.data(), file.size(), file.data());
  const std::int64_t scale = std::clamp<std::int64_t>(size / std::max(box.width, box.height), 1, 8);
  return fmt::format(R"(<img alt="" width="{}" height="{}" src="data:image/bmp;base64,{}">)",
                     scale * box.width, scale * box.height, encoded);
}

/// None for a code that holds no cells.
std::optional<Pattern> cells_of_code(const std::string& code, const Rule& rule) {
  try {
    return decode_apgcode(code, rule);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// The caption is all that the viewer and `--hashsoup` need. The user's own soups have only a
/// label.
std::string html_soup(const SoupId& soup, const Census& census, std::string_view note = "") {
  const std::string id = html_text(soup.text());
  if (census.symmetry == own_soups_symmetry)
    return fmt::format("<figure><code>{}</code> {}</figure>", id, note);
  return fmt::format("<figure>{}<figcaption><code>{} {} {}</code> {}</figcaption></figure>",
                     html_picture(hashsoup(soup.text(), census.symmetry, census.rule), 72), id,
                     html_text(census.symmetry), html_text(census.rule.text()), note);
}

std::string html_row(const Census& census, const std::string& code) {
  const auto& [count, samples] = census.objects.at(code);
  const std::optional<Pattern> cells = cells_of_code(code, census.rule);
  std::string row =
      fmt::format("<li><div class=\"picture\">{}</div><div><b>{}</b> {}</div><code>{}</code>",
                  cells ? html_picture(*cells, 96) : "", with_commas(count),
                  html_text(common_name(code)), html_text(code));
  if (cells) {
    const std::string rle = write_text({*cells, census.rule.without_grid()});
    // A rule's file would follow, and be the same in every row.
    row += fmt::format("<details><summary>RLE</summary><pre>{}</pre></details>",
                       html_text(rle.substr(0, rle.find("\n@RULE"))));
  }
  row += fmt::format("<details><summary>{}{}</summary>",
                     samples.empty() ? "" : html_text(samples.front().text()),
                     samples.size() > 1 ? fmt::format(" and {} more", samples.size() - 1) : "");
  for (const SoupId& soup : samples) row += html_soup(soup, census);
  return row + "</details>\n";
}

}  // namespace

std::string census_page(const Census& census) {
  const std::string rule = html_text(census.rule.text());
  const std::string symmetry = html_text(census.symmetry);
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>Census of {0}, {1}</title>\n<style>{2}</style>\n<div class=\"swarlife-census\">\n"
      "<h1>Census of {0}, {1}</h1>\n<p>{3} objects of {4} kinds from {5} soups: <code>{6}</code>\n"
      "<p>One click selects a code, an RLE or the line under a soup. Paste it into "
      "<code>swarlife view</code> to watch it.\n<ol>\n",
      rule, symmetry, census_style, with_commas(census.total_objects()),
      with_commas(census.objects.size()), with_commas(census.soups()),
      html_text(census.soups_text()));
  for (const std::string& code : census.codes_by_count()) page += html_row(census, code);
  page += "</ol>\n";
  if (!census.longest_lived.empty()) page += "<h2>Longest-lived soups</h2>\n";
  for (const auto& [soup, lifespan] : census.longest_lived) {
    page += html_soup(soup, census, with_commas(lifespan) + " generations") + "\n";
  }
  if (census.unresolved.count != 0) {
    page += fmt::format("<h2>Unresolved soups: {}</h2>\n", with_commas(census.unresolved.count));
  }
  for (const SoupId& soup : census.unresolved.samples) page += html_soup(soup, census) + "\n";
  return page + "</div>\n</html>\n";
}

}  // namespace swarlife
