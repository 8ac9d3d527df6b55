#include "formats/bundle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/limits.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

std::string_view member_file_name(std::string_view name) {
  return name.substr(name.rfind('/') + 1);
}

/// Lower is likelier to be the bundle's pattern. Scripts, rules, pages and pictures are none.
std::optional<int> pattern_rank(std::string_view name) {
  constexpr auto sure =
      std::to_array<std::string_view>({"rle", "mc", "lif", "life", "cells", "mcl", "gz"});
  const std::string file = lowercase(member_file_name(name));
  if (file.empty() || file[0] == '.' || file.starts_with("readme") || file.starts_with("licen"))
    return std::nullopt;
  const int depth = file.size() == name.size() ? 0 : 1;
  const std::size_t dot = file.rfind('.');
  if (dot == npos || file.ends_with(".txt")) return 2 + depth;
  return std::ranges::find(sure, file.substr(dot + 1)) != sure.end() ? std::optional(depth)
                                                                     : std::nullopt;
}

}  // namespace

Bundle::Bundle(const ByteSource& bytes, std::uint64_t memory)
    : archive_(std::make_shared<const std::string>(all_bytes("the zip archive", bytes, memory))),
      members_(zip_members(archive_)),
      memory_(memory) {
  double unpacked = 0;
  for (const BundleMember& member : members_) unpacked += static_cast<double>(member.bytes);
  if (unpacked > static_cast<double>(limits::unpacked_bytes +
                                     archive_->size() * limits::unpacked_per_packed_byte)) {
    throw Error(fmt::format(
        "the zip archive unpacks to {}, which is past the limit; if you trust it, unpack it first",
        format_bytes(unpacked)));
  }
}

ByteSource Bundle::pattern(const std::string& name, const WarningHandler& warn) const {
  if (!name.empty()) {
    if (std::ranges::find(members_, name, &BundleMember::name) == members_.end()) {
      throw Error("the zip archive holds no file " + excerpt(name));
    }
    return zip_member_bytes(archive_, name);
  }
  std::vector<std::pair<int, std::string>> patterns;
  for (const BundleMember& member : members_) {
    if (const auto rank = pattern_rank(member.name)) patterns.emplace_back(*rank, member.name);
  }
  if (patterns.empty())
    throw Error("the zip archive holds no pattern file, and scripts are never run");
  std::ranges::stable_sort(patterns, {}, &std::pair<int, std::string>::first);
  if (patterns.size() > 1 && warn) {
    warn(fmt::format(
        "read {}, the first of {} patterns; for another, add its name to the path, as in /{}",
        printable(patterns[0].second), patterns.size(), printable(patterns[1].second)));
  }
  return zip_member_bytes(archive_, patterns[0].second);
}

RuleShelf Bundle::shelf() const {
  return {false, [bundle = *this](const std::string& file) -> std::optional<RuleText> {
            for (const BundleMember& member : bundle.members_) {
              if (member_file_name(member.name) != file) continue;
              const std::string origin = printable(member.name) + " in the zip archive";
              const auto open = [&] { return zip_member_bytes(bundle.archive_, member.name); };
              return RuleText{origin, whole_text(origin, open, bundle.memory_)};
            }
            return std::nullopt;
          }};
}

}  // namespace swarlife
