// The only file that includes MPI.

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <numeric>
#include <thread>

#include "mpi/communicator.hpp"

namespace swarlife::mpi {
namespace {

class World final : public Communicator {
 public:
  World() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm machine{};
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks_on_this_machine_);
    MPI_Comm_free(&machine);
    if (provided < MPI_THREAD_SERIALIZED) return;
    mover_ = std::jthread([this](const std::stop_token& stop) { move_transfers(stop); });
  }

  ~World() override {
    mover_ = {};
    MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int ranks_on_this_machine() const override { return ranks_on_this_machine_; }

  std::vector<std::string> all_gather(const std::string& text) override {
    const std::lock_guard lock(mutex_);
    const int length = static_cast<int>(text.size());
    std::vector<int> lengths(size_);
    MPI_Allgather(&length, 1, MPI_INT, lengths.data(), 1, MPI_INT, MPI_COMM_WORLD);
    std::vector<int> starts(size_ + 1);
    std::partial_sum(lengths.begin(), lengths.end(), starts.begin() + 1);
    std::string joined(starts.back(), '\0');
    MPI_Allgatherv(text.data(), length, MPI_CHAR, joined.data(), lengths.data(), starts.data(),
                   MPI_CHAR, MPI_COMM_WORLD);
    std::vector<std::string> texts(size_);
    for (int rank = 0; rank < size_; ++rank)
      texts[rank] = joined.substr(starts[rank], lengths[rank]);
    return texts;
  }

  std::string broadcast(std::string text) override {
    const std::lock_guard lock(mutex_);
    int length = static_cast<int>(text.size());
    MPI_Bcast(&length, 1, MPI_INT, 0, MPI_COMM_WORLD);
    text.resize(length);
    MPI_Bcast(text.data(), length, MPI_CHAR, 0, MPI_COMM_WORLD);
    return text;
  }

  void start_send(int to, int tag, std::span<const std::uint64_t> words) override {
    start_in_pieces(MPI_Isend, to, tag, words);
  }

  void start_receive(int from, int tag, std::span<std::uint64_t> words) override {
    start_in_pieces(MPI_Irecv, from, tag, words);
  }

  void wait() override {
    const std::lock_guard lock(mutex_);
    MPI_Waitall(static_cast<int>(requests_.size()), requests_.data(), MPI_STATUSES_IGNORE);
    requests_.clear();
  }

  void abort(int status) override {
    const std::lock_guard lock(mutex_);
    MPI_Abort(MPI_COMM_WORLD, status);
  }

 private:
  /// Most MPI libraries move a large message only from within a call, and the main thread makes
  /// none while it steps the interior.
  void move_transfers(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      const std::lock_guard lock(mutex_);
      int done = 0;
      MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &done, MPI_STATUSES_IGNORE);
    }
  }

  /// MPI counts in int. Pieces with one tag arrive in the order in which they were sent.
  template <typename Start, typename Word>
  void start_in_pieces(Start start, int peer, int tag, std::span<Word> words) {
    const std::lock_guard lock(mutex_);
    constexpr std::size_t piece = std::size_t{1} << 27;
    for (std::size_t at = 0; at < words.size(); at += piece) {
      start(&words[at], static_cast<int>(std::min(piece, words.size() - at)), MPI_UINT64_T, peer,
            tag, MPI_COMM_WORLD, &requests_.emplace_back());
    }
  }

  int rank_ = 0;
  int size_ = 1;
  int ranks_on_this_machine_ = 1;
  std::mutex mutex_;
  std::vector<MPI_Request> requests_;
  std::jthread mover_;
};

}  // namespace
}  // namespace swarlife::mpi

swarlife::mpi::Communicator* swarlife_start_mpi() { return new swarlife::mpi::World(); }
