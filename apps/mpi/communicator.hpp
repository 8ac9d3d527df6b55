#pragma once

// All that the program asks of MPI. Linking MPI would slow every start of the program, so the
// implementation is a module of its own, which only --mpi loads.

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace swarlife::mpi {

/// Use it only on the thread that made it. If MPI itself fails, MPI ends the job.
class Communicator {
 public:
  Communicator() = default;
  Communicator(const Communicator&) = delete;
  Communicator& operator=(const Communicator&) = delete;
  virtual ~Communicator() = default;

  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  [[nodiscard]] virtual int ranks_on_this_machine() const = 0;

  /// Every rank gives a text and gets those of all ranks, in order.
  virtual std::vector<std::string> all_gather(const std::string& text) = 0;

  /// Every rank gets the text that rank 0 gives.
  virtual std::string broadcast(std::string text) = 0;

  // Transfers go on in the background. The words must stay in place until wait() returns.
  virtual void start_send(int to, int tag, std::span<const std::uint64_t> words) = 0;
  virtual void start_receive(int from, int tag, std::span<std::uint64_t> words) = 0;
  virtual void wait() = 0;

  /// Ends every rank at once.
  virtual void abort(int status) = 0;
};

}  // namespace swarlife::mpi

/// Starts MPI. Deleting the result shuts it down.
extern "C" [[gnu::visibility("default")]] swarlife::mpi::Communicator* swarlife_start_mpi();
