#pragma once

#include <string>

namespace swarlife::cli {

/// Opens an address that has no character special to a shell, with $BROWSER or else xdg-open.
/// Returns when the opener does, which for some browsers is when they close.
bool open_in_browser(const std::string& address);

}  // namespace swarlife::cli
