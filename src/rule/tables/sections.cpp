#include "rule/tables/sections.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace swarlife {

std::string_view Section::take_line() {
  std::size_t end = 0;
  while (end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r') ++end;
  const std::string_view line = rest_.substr(0, end);
  rest_.remove_prefix(end);
  if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  ++line_;
  return line;
}

std::optional<std::string_view> Section::next_line() {
  while (!rest_.empty()) {
    std::string_view line = take_line();
    line = trimmed(line.substr(0, line.find('#')));
    if (!line.empty()) return line;
  }
  return std::nullopt;
}

std::optional<Section> Section::next_section() {
  const auto skip_to_heading = [&] {
    while (!rest_.empty()) {
      const std::string_view text =
          rest_.substr(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
      if (text.size() > 1 && text[0] == '@' && is_letter(text[1])) return;
      take_line();
    }
  };
  skip_to_heading();
  if (rest_.empty()) return std::nullopt;
  heading_ = trimmed(take_line());
  Section section = *this;
  skip_to_heading();
  section.rest_.remove_suffix(rest_.size());
  return section;
}

void read_colours(Section section, std::vector<Colour>& colours) {
  while (const std::optional<std::string_view> line = section.next_line()) {
    std::vector<std::int64_t> numbers;
    for (std::string_view word : split_words(*line, " \t,")) {
      const std::optional<std::int64_t> number = number_in(take_digits(word));
      if (!number) break;
      numbers.push_back(*number);
    }
    const auto colour_at = [&](std::size_t first) {
      const auto part = [&](std::size_t i) {
        return static_cast<std::uint8_t>(numbers[first + i]);
      };
      return Colour{part(0), part(1), part(2)};
    };
    if (numbers.size() >= 6) {
      const Colour background = colours[0];
      colours = gradient_colours(static_cast<int>(colours.size()), colour_at(0), colour_at(3));
      colours[0] = background;
    } else if (numbers.size() >= 4 && numbers[0] < std::ssize(colours)) {
      colours[numbers[0]] = colour_at(1);
    }
  }
}

}  // namespace swarlife
