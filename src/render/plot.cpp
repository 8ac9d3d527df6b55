#include "render/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "support/numbers.hpp"
#include "support/text.hpp"

namespace swarlife::inline render {
namespace {

constexpr double character_width = 7.6;  // Of a digit at the labels' size, in a wide font.

std::string as_xml(std::string_view text, std::size_t most_characters) {
  const std::string clean = printable(text);
  std::string_view rest = clean;
  std::string xml;
  for (std::size_t count = 0; !rest.empty() && count < most_characters; ++count) {
    const char32_t character = take_character(rest);
    if (character == U'<' || character == U'>' || character == U'&') {
      xml += fmt::format("&#{};", static_cast<unsigned>(character));
    } else {
      append_utf8(xml, character == 0xfffe || character == 0xffff ? U'?' : character);
    }
  }
  return rest.empty() ? xml : xml + "…";
}

std::string as_css(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

/// "12,500", and "1.25e30" for what would be too long.
std::string label_of(const BigInt& number) {
  const std::string digits = number.get_str();
  if (digits.size() <= 9) return with_commas(number);
  const std::size_t significant = std::min<std::size_t>(digits.find_last_not_of('0') + 1, 4);
  const std::string fraction = significant > 1 ? "." + digits.substr(1, significant - 1) : "";
  return fmt::format("{}{}e{}", digits[0], fraction, digits.size() - 1);
}

/// The least of 1, 2, 5, 10, 20, ... that covers `range` in `count` steps.
BigInt round_step(const BigInt& range, int count) {
  for (BigInt power = 1;; power *= 10) {
    for (const int factor : {1, 2, 5}) {
      if (power * factor * count >= range) return power * factor;
    }
  }
}

/// Values from `least` to `most`, laid over the pixels from `from` to `to`.
struct PlotAxis {
  BigInt least;
  BigInt most;
  BigInt step;
  double from;
  double to;

  [[nodiscard]] double at(const BigInt& value) const {
    return from + (to - from) * ratio(value - least, most - least);
  }
  [[nodiscard]] BigInt first_tick() const { return (least + step - 1) / step * step; }
};

std::string text_at(double x, double y, std::string_view anchor, std::string_view xml,
                    std::string_view attributes = "") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\"{}>{}</text>\n", x, y,
                     anchor, attributes, xml);
}

std::string ticks_and_lines(const PlotAxis& across, const PlotAxis& up, const Theme& theme) {
  std::string labels;
  std::string lines;
  std::string marks = fmt::format("M{:.1f} {:.1f}H{:.1f}", across.from, up.from, across.to);
  for (BigInt tick = up.first_tick(); tick <= up.most; tick += up.step) {
    lines += fmt::format("M{:.1f} {:.1f}H{:.1f}", across.from, up.at(tick), across.to);
    labels += text_at(across.from - 8, up.at(tick) + 4, "end", label_of(tick));
  }
  for (BigInt tick = across.first_tick(); tick <= across.most; tick += across.step) {
    marks += fmt::format("M{:.1f} {:.1f}v5", across.at(tick), up.from);
    labels += text_at(across.at(tick), up.from + 20, "middle", label_of(tick));
  }
  return fmt::format("<path d=\"{}\" stroke=\"{}\"/>\n<path d=\"{}\" stroke=\"{}\"/>\n{}", lines,
                     as_css(theme.line), marks, as_css(theme.text), labels);
}

/// Leaves the lowest and the highest of the samples from `first` on, in order.
void keep_extremes(std::vector<Sample>& samples, std::size_t first) {
  if (samples.size() < first + 3) return;
  const auto [low, high] = std::ranges::minmax_element(
      samples.begin() + static_cast<std::ptrdiff_t>(first), samples.end(), {}, &Sample::population);
  const std::array extremes{*std::min(low, high), *std::max(low, high)};
  samples.resize(first);
  samples.insert(samples.end(), extremes.begin(), extremes.end());
}

}  // namespace

std::vector<Sample> sample_population(const Document& document, const BigInt& generations,
                                      const BigInt& step, const UniverseOptions& options,
                                      const ProgressHook& hook) {
  Universe universe(document.pattern, document.rule, document.generation, options);
  std::vector<Sample> samples{{universe.generation(), universe.population()}};
  const auto report = [&](Progress progress) {
    progress.fraction = ratio(progress.generation - document.generation, generations);
    return !hook || hook(progress);
  };
  constexpr int most_stretches = 8192;
  const auto stretch =
      static_cast<std::size_t>(at_most(generations / step / most_stretches + 1, 1 << 20));
  std::size_t stretch_start = 1;
  for (BigInt left = generations; left > 0; left -= step) {
    if (!universe.advance(std::min(left, step), report)) break;
    if (samples.size() == stretch_start + stretch) {
      keep_extremes(samples, stretch_start);
      stretch_start = samples.size();
    }
    samples.push_back({universe.generation(), universe.population()});
    if (!report({universe.generation(), 0, universe.engine()})) break;
  }
  return samples;
}

std::string render_plot(std::span<const Sample> samples, std::string_view title, Size size,
                        const Theme& theme) {
  const BigInt peak = std::ranges::max(samples, {}, &Sample::population).population;
  PlotAxis up{0, 0, round_step(peak, std::max(size.height / 64, 2)), size.height - 56.0, 52};
  up.most = std::max<BigInt>((peak + up.step - 1) / up.step, 1) * up.step;
  const auto label_length = std::max(label_of(up.most).size(), label_of(up.most - up.step).size());

  // Labels could not tell apart generations that differ only in their last digits.
  const BigInt& first = samples.front().generation;
  const BigInt span = std::max<BigInt>(samples.back().generation - first, 1);
  const BigInt origin = first + span >= 1'000'000'000 && first > 50 * span ? first : 0;
  const PlotAxis across{
      first - origin, first - origin + span, round_step(span, std::max(size.width / 100, 2)),
      48 + character_width * static_cast<double>(label_length), size.width - 44.0};

  std::string points;
  for (const Sample& sample : samples) {
    points += fmt::format("{:.2f},{:.2f} ", across.at(sample.generation - origin),
                          up.at(sample.population));
  }
  const std::string heading = as_xml(title, size.width / 11);
  const std::string across_label =
      origin == 0 ? "Generation" : "Generations after " + as_xml(with_commas(origin), 60);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
      "viewBox=\"0 0 {0} {1}\" font-family=\"sans-serif\" font-size=\"12\" fill=\"{2}\">\n"
      "<title>{3}</title>\n<rect width=\"{0}\" height=\"{1}\" fill=\"{4}\"/>\n{5}"
      "<polyline points=\"{6}\" fill=\"none\" stroke=\"{7}\" stroke-width=\"1.5\" "
      "stroke-linejoin=\"round\"/>\n{8}{9}{10}</svg>\n",
      size.width, size.height, as_css(theme.text), heading, as_css(theme.background),
      ticks_and_lines(across, up, theme), trimmed(points), as_css(theme.accent),
      text_at(across.from, 30, "start", heading, R"( font-size="15" font-weight="bold")"),
      text_at((across.from + across.to) / 2, size.height - 14, "middle", across_label),
      text_at(-(up.from + up.to) / 2, 24, "middle", "Population", " transform=\"rotate(-90)\""));
}

}  // namespace swarlife::inline render
