#pragma once

#include <sys/socket.h>

namespace swarlife {

/// Lets a server have a port that an ended one has just used, but never one that is in use.
inline void allow_quick_restart(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

}  // namespace swarlife
