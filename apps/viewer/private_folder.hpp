#pragma once

#include <filesystem>

#include "swarlife/error.hpp"

namespace swarlife::viewer {

/// Makes the folder if need be, and keeps other users out of it.
inline void make_private_folder(const std::filesystem::path& folder) {
  if (!folder.is_absolute()) throw Error("neither XDG_STATE_HOME nor HOME names a folder");
  std::filesystem::create_directories(folder);
  std::filesystem::permissions(folder, std::filesystem::perms::owner_all);
}

}  // namespace swarlife::viewer
