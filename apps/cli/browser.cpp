#include "cli/browser.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "os/machine.hpp"
#include "os/program/process.hpp"
#include "support/text.hpp"

namespace swarlife::cli {
namespace {

/// It has no character that is special to a shell.
std::string file_address(const std::filesystem::path& path) {
  std::string address = "file://";
  for (const char c : path.string()) {
    const bool is_plain = is_letter(c) || is_digit(c) || consists_of({&c, 1}, "/._-");
    address += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address;
}

/// The address takes the place of each %s, or else goes at the end. %% is a percent sign.
std::string command_for(std::string_view entry, const std::string& address) {
  std::string command;
  bool has_address = false;
  while (!entry.empty()) {
    const bool is_place = entry.starts_with("%s");
    has_address = has_address || is_place;
    command += is_place ? std::string_view(address) : entry.substr(0, 1);
    entry.remove_prefix(is_place || entry.starts_with("%%") ? 2 : 1);
  }
  return has_address ? command : command + ' ' + address;
}

}  // namespace

bool has_browser() {
  return !(environment_variable("BROWSER").value_or("") +
           environment_variable("DISPLAY").value_or("") +
           environment_variable("WAYLAND_DISPLAY").value_or(""))
              .empty();
}

bool open_in_browser(const std::filesystem::path& page) {
  const std::string address = file_address(page);
  const std::string browsers = environment_variable("BROWSER").value_or("");
  if (browsers.empty()) return run_silently({"xdg-open", address});
  // One path, even with spaces. Otherwise it is shell commands between colons, tried in order.
  if (is_executable(browsers)) return run_silently({browsers, address});
  for (const std::string_view entry : split_words(browsers, ":")) {
    if (run_silently({"/bin/sh", "-c", command_for(entry, address)})) return true;
  }
  return false;
}

}  // namespace swarlife::cli
