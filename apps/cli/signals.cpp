#include "cli/signals.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

namespace swarlife::cli {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<int> first_signal{0};              // NOLINT(*-avoid-non-const-global-variables)
std::atomic<std::int64_t> first_signal_ms{0};  // NOLINT(*-avoid-non-const-global-variables)

void exit_now(int signal) { _exit(exit_status_for(signal)); }

void note_signal(int signal) {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  const std::int64_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
  if (first_signal == 0) {
    first_signal_ms = milliseconds;
    first_signal = signal;
  } else if (signal == SIGINT && milliseconds - first_signal_ms >= 1000) {
    // A repeat that comes sooner is an echo: timeout(1) signals the process and then its group.
    exit_now(signal);
  }
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

bool is_ignored(int signal) {
  struct sigaction action {};
  return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_IGN;
}

}  // namespace

void set_default_signals() {
  handle(SIGINT, exit_now);
  handle(SIGXFSZ, SIG_IGN);
}

void defer_stop_signals() {
  handle(SIGINT, note_signal);
  handle(SIGTERM, note_signal);
  for (const int signal : {SIGHUP, SIGPIPE}) {
    if (!is_ignored(signal)) handle(signal, note_signal);  // nohup must keep its meaning.
  }
}

int stop_signal() { return first_signal; }

}  // namespace swarlife::cli
