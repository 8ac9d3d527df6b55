#pragma once

#include <functional>
#include <optional>

#include "checkpoint/mark.hpp"
#include "mpi/slab.hpp"
#include "os/file_lock.hpp"

namespace swarlife::mpi {

/// What one rank needs to take part.
struct Assignment {
  Document start;  ///< Only the rows that own_rows() chooses are used.
  UniverseOptions options;
  std::optional<std::string> checkpoint;
};

RowChoice own_rows(const Cluster& cluster);

/// One rank's part in a run. The leader decides what happens next, and each of its calls below
/// sends an order that all ranks carry out; the others only serve().
class Job {
 public:
  /// All ranks load their rows, from the checkpoint if there is one. Throws SharedFailure.
  Job(const Cluster& cluster, Assignment assignment);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// The leader's lets the other ranks go.
  ~Job();

  void serve();

  /// The rule, the generation and the comments, without cells.
  [[nodiscard]] const Document& heading() const { return heading_; }
  [[nodiscard]] const BigInt& first_generation() const { return first_generation_; }
  [[nodiscard]] const Slab& slab() const { return *slab_; }
  [[nodiscard]] const CheckpointMark& checkpoint() const { return *checkpoint_; }

  /// Returns a signal that has asked any rank to stop, or 0.
  int advance(std::int64_t generations);

  CellCount count();
  std::uint64_t hash();

  /// Fetches a row of the board. It is quick when rows are asked for from the top down.
  void read_row(std::int64_t y, std::span<std::uint64_t> row);

  /// Has every rank call write_packed_rows(), and when all have, verify_packed_rows().
  void pack_rows(std::int64_t offset);

 private:
  struct Order {
    enum class Kind : std::int64_t { leave, advance, count, hash, send_rows, pack_rows };

    Kind kind = Kind::leave;
    std::int64_t value = 0;
  };

  void open(Assignment assignment);
  void resume(std::uint64_t memory);
  void give(Order order);
  void carry_out(Order order);
  void send_rows(std::int64_t top);

  const Cluster& cluster_;
  Document heading_;
  BigInt first_generation_;
  std::optional<Slab> slab_;
  std::optional<CheckpointMark> checkpoint_;
  std::optional<FileLock> lock_;

  // What the last orders brought.
  int stop_signal_ = 0;
  CellCount count_;
  std::uint64_t hash_ = 0;
  RowRange fetched_;
  std::vector<std::uint64_t> fetched_words_;
};

}  // namespace swarlife::mpi
