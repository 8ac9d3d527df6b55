#pragma once

// A checkpoint is an ordinary pattern file with one more comment, which says where the run began
// and what the cells must hash to:
//
//   swarlife-checkpoint 1 start=<generation>:<hash> cells=<hash>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/io.hpp"

namespace swarlife::cli {

/// What tells one run from another. The target is no part of it, so a run can be extended.
struct RunIdentity {
  Rule rule;
  BigInt first_generation;
  std::uint64_t first_hash = 0;

  /// "<generation>:<hash>".
  [[nodiscard]] std::string start_text() const;
};

/// Throws the Error for a file that --checkpoint must neither resume nor overwrite.
[[noreturn]] void refuse_checkpoint(const std::string& path, const std::string& reason);

/// Refuses the checkpoint unless its rule and start are those of `run`.
void require_same_run(const std::string& path, const RunIdentity& run, const Rule& rule,
                      const std::string& start_text);

/// Throws if the path cannot be written, or names a format that would lose part of the state.
void check_checkpoint_path(const std::string& path);

void write_checkpoint(const std::string& path, const RunIdentity& run, Document state);

/// Throws Error if the file is damaged or belongs to another run.
Document read_checkpoint(const std::string& path, const RunIdentity& run, std::uint64_t memory);

/// Keeps a pattern that came from a checkpoint from passing that comment on.
std::vector<std::string> without_checkpoint_mark(std::vector<std::string> comments);

}  // namespace swarlife::cli
