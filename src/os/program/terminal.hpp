#pragma once

#include <termios.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "swarlife/raster.hpp"

namespace swarlife {

bool is_terminal(std::FILE* stream);

/// Of the terminal on standard error.
std::size_t terminal_columns();

/// A job in the background must not scribble over the user's prompt.
bool in_background();

/// The whole terminal, with keys that arrive at once. It is put back as it was on destruction, on
/// any fatal signal that can be caught, and while the process is suspended. One at a time.
class Terminal {
 public:
  /// Throws Error unless standard output is a terminal that can be drawn on.
  static void require();

  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  /// In characters.
  [[nodiscard]] Size size() const;

  /// Sends only the lines that changed, which keeps a slow connection usable.
  void show(const std::vector<std::string>& lines);

  /// Waits for keys at most this long. The arrows come as w, a, s and d, and a hang-up as q.
  std::string read_keys(std::chrono::milliseconds patience);

 private:
  static void on_signal(int signal, siginfo_t* info, void* context);

  // These two run in signal handlers.
  void take_over();
  void give_back();

  int keyboard_;
  termios original_{};
  std::vector<std::pair<int, struct sigaction>> old_handlers_;
  std::atomic<bool> is_taken_ = false;
  std::atomic<bool> is_blank_ = true;
  std::vector<std::string> shown_;
  Size shown_size_;
  enum class Escape { none, begun, sequence } escape_ = Escape::none;
};

}  // namespace swarlife
