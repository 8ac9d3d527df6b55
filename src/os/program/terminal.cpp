#include "os/program/terminal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <string_view>

#include "os/program/signals.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<Terminal*> open_terminal{nullptr};  // NOLINT(*-avoid-non-const-global-variables)

void write_all(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR && errno != EAGAIN) return;
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

/// Standard input may have held the pattern.
int open_keyboard() {
  const int keyboard = isatty(STDIN_FILENO) != 0 ? dup(STDIN_FILENO) : open("/dev/tty", O_RDWR);
  return keyboard >= 0 ? keyboard : dup(STDOUT_FILENO);
}

}  // namespace

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool in_background() {
  const pid_t foreground = tcgetpgrp(STDERR_FILENO);
  return foreground > 0 && foreground != getpgrp();
}

void Terminal::require() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDOUT_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) {
    throw Error(
        "watch needs a terminal that can move its cursor, and standard output is none; "
        "over ssh use `ssh -t`, or see `swarlife render` and `swarlife view`");
  }
}

Terminal::Terminal() : keyboard_(open_keyboard()) {
  if (tcgetattr(keyboard_, &original_) != 0) {
    close(keyboard_);
    throw Error("cannot read keys from the terminal");
  }
  open_terminal = this;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2,
                           SIGXCPU, SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTSTP, SIGCONT}) {
    if (signal != SIGCONT && is_ignored(signal)) continue;
    struct sigaction action {};
    action.sa_sigaction = on_signal;
    action.sa_flags = SA_RESTART | SA_SIGINFO;
    // The shell's `kill` sends a suspended job SIGTERM and SIGCONT, and SIGTERM must act first.
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, &old_handlers_.emplace_back(signal, action).second);
  }
  take_over();
}

Terminal::~Terminal() {
  give_back();
  for (const auto& [signal, action] : old_handlers_) sigaction(signal, &action, nullptr);
  open_terminal = nullptr;
  close(keyboard_);
}

void Terminal::on_signal(int signal, siginfo_t* info, void* /*context*/) {
  const int saved_errno = errno;
  Terminal& terminal = *open_terminal.load();
  const pid_t foreground = tcgetpgrp(terminal.keyboard_);
  if (signal != SIGCONT) {
    terminal.give_back();
    if (signal == SIGINT) end_for_signal(*info);
    if (signal != SIGTSTP) std::signal(signal, SIG_DFL);
    raise(signal == SIGTSTP ? SIGSTOP : signal);
  } else if (foreground > 0 && foreground != getpgrp()) {
    raise(SIGSTOP);  // In the background it has no screen to draw on.
  } else {
    terminal.take_over();
  }
  errno = saved_errno;
}

void Terminal::take_over() {
  termios raw = original_;
  raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  tcsetattr(keyboard_, TCSANOW, &raw);
  is_taken_ = true;
  write_all("\x1b[?1049h\x1b[?25l\x1b[?7l");  // The other screen, no cursor, no wrapping.
  is_blank_ = true;
}

void Terminal::give_back() {
  if (!is_taken_.exchange(false)) return;
  write_all("\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l");
  tcsetattr(keyboard_, TCSANOW, &original_);
}

Size Terminal::size() const {
  winsize window{};
  const bool known =
      ioctl(keyboard_, TIOCGWINSZ, &window) == 0 && window.ws_col > 0 && window.ws_row > 0;
  return known ? Size{window.ws_col, window.ws_row} : Size{80, 24};
}

void Terminal::show(const std::vector<std::string>& lines) {
  std::string output;
  if (is_blank_.exchange(false) || size() != shown_size_ || lines.size() != shown_.size()) {
    output = "\x1b[2J";
    shown_.assign(lines.size(), "");
    shown_size_ = size();
  }
  for (std::size_t row = 0; row < lines.size(); ++row) {
    const std::string line = lines[row].substr(0, lines[row].find_last_not_of(' ') + 1);
    if (line != shown_[row]) output += fmt::format("\x1b[{};1H\x1b[K{}", row + 1, line);
    shown_[row] = line;
  }
  write_all(output);
}

std::string Terminal::read_keys(std::chrono::milliseconds patience) {
  pollfd keyboard{keyboard_, POLLIN, 0};
  if (poll(&keyboard, 1, static_cast<int>(patience.count())) <= 0) return "";
  std::array<char, 256> bytes{};
  const ssize_t count = read(keyboard_, bytes.data(), bytes.size());
  if (count <= 0) return "q";
  // A sequence may arrive in pieces, so where it has got to is kept between calls.
  std::string keys;
  for (const char byte : std::string_view(bytes.data(), count)) {
    if (byte == '\x1b') {
      escape_ = Escape::begun;
    } else if (escape_ == Escape::begun && (byte == '[' || byte == 'O')) {
      escape_ = Escape::sequence;
    } else if (escape_ != Escape::sequence) {
      keys += to_lower(byte);
      escape_ = Escape::none;
    } else if (byte >= '@') {
      if (byte >= 'A' && byte <= 'D') keys += "wsda"[byte - 'A'];
      escape_ = Escape::none;
    }
  }
  return keys;
}

}  // namespace swarlife
