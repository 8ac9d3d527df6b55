#pragma once

// Golly's zip bundles: a pattern with its rule files. Nothing in one is run or written to disk.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "formats/stream.hpp"
#include "rule/spelling.hpp"

namespace swarlife {

constexpr std::string_view zip_magic = "PK\3\4";

struct BundleMember {
  std::string name;  ///< With its folders.
  std::uint64_t bytes = 0;
};

// The two calls into the zip library. Both throw Error if the archive is damaged.
std::vector<BundleMember> zip_members(std::shared_ptr<const std::string> archive);
ByteSource zip_member_bytes(std::shared_ptr<const std::string> archive, const std::string& name);

class Bundle {
 public:
  /// Holds the packed bytes. Throws Error at once if they would unpack past the limit.
  Bundle(const ByteSource& bytes, std::uint64_t memory);

  /// The member of that name or, for none, the first pattern, with a warning if there are more.
  [[nodiscard]] ByteSource pattern(const std::string& name, const WarningHandler& warn) const;

  /// Its rule files, in whatever folder.
  [[nodiscard]] RuleShelf shelf() const;

 private:
  std::shared_ptr<const std::string> archive_;
  std::vector<BundleMember> members_;
  std::uint64_t memory_;
};

}  // namespace swarlife
