#pragma once

#include <filesystem>
#include <string>

namespace swarlife::cli {

/// Whether there is a $BROWSER or a desktop. Without one, xdg-open would start a text browser on
/// this terminal.
bool has_browser();

/// Opens a file, whose path is absolute, with $BROWSER or else xdg-open. Returns when the opener
/// does, which for some browsers is when they close.
bool open_in_browser(const std::filesystem::path& page);

}  // namespace swarlife::cli
