#pragma once

// A checkpoint in which every rank writes and reads its own rows, all at once. Four lines of text,
//
//   swarlife-board 1
//   <rule and grid>
//   <generation>
//   <the mark of checkpoint/mark.hpp>
//
// are followed by the rows from the top: a bit a cell, lowest bit first, each row padded to a
// multiple of 8 bytes. Nothing in it depends on the number of ranks.

#include <filesystem>
#include <functional>

#include "checkpoint/mark.hpp"
#include "mpi/slab.hpp"

namespace swarlife::mpi {

/// For the leader. Starts a new file beside the checkpoint, calls `write_all_rows` with the offset
/// of the first row, and only then replaces the checkpoint.
void write_packed(const CheckpointMark& checkpoint, const Document& heading,
                  std::uint64_t state_seal,
                  const std::function<void(std::int64_t offset)>& write_all_rows);

/// Puts this rank's rows into the new file, and waits until they are on the disk.
void write_packed_rows(const CheckpointMark& checkpoint, std::int64_t offset, const Slab& slab);

/// Once all ranks have written: throws Error unless this rank's rows read back as they are.
void verify_packed_rows(const CheckpointMark& checkpoint, std::int64_t offset, const Slab& slab);

/// Loads this rank's rows, and returns the heading. The checksum is left to the caller.
Document read_packed(const CheckpointMark& checkpoint, Slab& slab);

}  // namespace swarlife::mpi
