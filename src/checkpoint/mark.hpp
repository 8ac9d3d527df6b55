#pragma once

// A checkpoint is an ordinary pattern file with one more comment, its mark:
//
//   swarlife-checkpoint 1 start=<seal of the first generation> state=<seal of this one>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/checkpoint.hpp"

namespace swarlife {

/// A checksum of a generation's number and the hash of its cells.
std::uint64_t seal_of(const BigInt& generation, std::uint64_t hash);

/// Makes and checks the marks of one run's checkpoint. All refusals throw Error.
class CheckpointMark {
 public:
  CheckpointMark(std::string path, Rule rule, std::uint64_t start_seal)
      : path_(std::move(path)), rule_(std::move(rule)), start_seal_(start_seal) {}

  [[nodiscard]] const std::string& path() const { return path_; }

  [[nodiscard]] const Rule& rule() const { return rule_; }

  /// Whether there is something to resume. An empty file, as mktemp makes, is nothing.
  [[nodiscard]] bool exists() const;

  /// The comments with this run's mark in front, and no other.
  [[nodiscard]] std::vector<std::string> marked(std::vector<std::string> comments,
                                                std::uint64_t state_seal) const;

  /// Refuses a file that is not of this run.
  void require_own(const Document& saved) const;

  /// Refuses a file whose cells, which have this hash, are not those that were written.
  void require_whole(const Document& saved, std::uint64_t hash) const;

  [[noreturn]] void refuse(const std::string& reason) const;

 private:
  std::string path_;
  Rule rule_;
  std::uint64_t start_seal_;
};

/// The format that a checkpoint's suffix names, if it names one.
std::optional<Format> checkpoint_format(const std::string& path);

/// The first line of the packed checkpoints that --mpi writes, before the version.
constexpr std::string_view packed_checkpoint_magic = "swarlife-board ";

bool is_packed_checkpoint(const std::string& path);

}  // namespace swarlife
