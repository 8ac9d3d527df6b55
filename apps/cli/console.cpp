#include "cli/console.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <new>
#include <system_error>

#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife::cli {
namespace {

void print_message(std::string_view kind, std::string_view message) {
  std::fputs(fmt::format("swarlife: {}{}\n", kind, printable(message)).c_str(), stderr);
}

}  // namespace

void print_error(std::string_view message) { print_message("error: ", message); }
void print_warning(const std::string& message) { print_message("warning: ", message); }
void print_note(std::string_view message) { print_message("", message); }

std::string cause_of(const std::exception& error) {
  const bool no_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
  return no_memory ? "out of memory: the system gave less than the budget (--memory)"
                   : error.what();
}

void flush_output() {
  if (std::fflush(stdout) != 0) {
    throw Error("cannot write to standard output: " + std::generic_category().message(errno));
  }
  if (std::ferror(stdout) != 0) throw Error("cannot write to standard output");
}

std::string abbreviated(double number) {
  if (number >= 999.5e12) return fmt::format("{:.2e}", number);
  for (const char* prefix : {"", "k", "M", "G"}) {
    if (number < 999.5) return fmt::format("{:.3g}{}", number, prefix);
    number /= 1000;
  }
  return fmt::format("{:.3g}T", number);
}

std::string format_duration(double seconds) {
  constexpr double day = 86400;
  if (seconds < 0.9995e-3) return fmt::format("{:.0f} µs", seconds * 1e6);
  if (seconds < 0.9995) return fmt::format("{:.3g} ms", seconds * 1e3);
  if (seconds < 59.95) return fmt::format("{:.3g} s", seconds);
  if (seconds >= 730 * day) return abbreviated(seconds / (365.25 * day)) + " years";
  if (seconds >= 2 * day) return fmt::format("{:.0f} days", seconds / day);
  const long whole = std::lround(seconds);
  return whole < 3600 ? fmt::format("{} min {} s", whole / 60, whole % 60)
                      : fmt::format("{} h {} min", whole / 3600, whole / 60 % 60);
}

std::string wrapped(std::string text, std::size_t columns) {
  for (std::size_t start = 0; text.size() - start > columns;) {
    const std::size_t space = text.rfind(' ', start + columns);
    if (space == std::string::npos || space < start) break;
    text[space] = '\n';
    start = space + 1;
  }
  return text;
}

}  // namespace swarlife::cli
