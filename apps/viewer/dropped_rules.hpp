#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace swarlife::viewer {

/// If the content is a rule file, it is put into `folder`, where patterns will find it, and its
/// name is returned. Throws Error if it is one that does not compile.
std::optional<std::string> keep_if_rule_file(std::string_view content,
                                             const std::filesystem::path& folder);

}  // namespace swarlife::viewer
