#include "cli/browser.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>
#include <vector>

#include "os/machine.hpp"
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

bool run_silently(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  // In a group of its own, the browser outlives Ctrl-C.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  int status = 0;
  return error == 0 && waitpid(child, &status, 0) == child && status == 0;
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
  if (access(browsers.c_str(), X_OK) == 0) return run_silently({browsers, address});
  for (std::string_view rest = browsers; !rest.empty();) {
    const std::string_view entry = rest.substr(0, rest.find(':'));
    if (!entry.empty() && run_silently({"/bin/sh", "-c", command_for(entry, address)})) return true;
    rest.remove_prefix(std::min(entry.size() + 1, rest.size()));
  }
  return false;
}

}  // namespace swarlife::cli
