#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <type_traits>

#include "mpi/communicator.hpp"
#include "swarlife/error.hpp"

namespace swarlife::mpi {

/// A failure that all ranks know of, so that none waits for another.
class SharedFailure : public Error {
 public:
  SharedFailure(const std::string& cause, int status) : Error(cause), status_(status) {}

  /// To exit with.
  [[nodiscard]] int status() const { return status_; }

 private:
  int status_;
};

/// The ranks of a job. All of them must call together(), gather() and broadcast() in one order.
class Cluster {
 public:
  /// Starts MPI. Throws Error, with what to install, if there is none.
  Cluster();

  [[nodiscard]] Communicator& world() const { return *world_; }
  [[nodiscard]] int rank() const { return world_->rank(); }
  [[nodiscard]] bool is_leader() const { return rank() == 0; }

  /// Does work that involves no other rank. If it throws on any, all throw one SharedFailure.
  void together(const std::function<void()>& work) const;

  /// Does work that other ranks wait on. Any failure but a shared one ends the whole job.
  void or_abort(const std::function<void()>& work) const;

  template <typename Value>
  [[nodiscard]] std::vector<Value> gather(const Value& mine) const {
    std::vector<Value> all;
    for (const std::string& bytes : world_->all_gather(bytes_of(mine))) {
      all.push_back(from_bytes<Value>(bytes));
    }
    return all;
  }

  /// The leader's value.
  template <typename Value>
  [[nodiscard]] Value broadcast(const Value& value) const {
    return from_bytes<Value>(world_->broadcast(bytes_of(value)));
  }

 private:
  template <typename Value>
  static std::string bytes_of(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    return {reinterpret_cast<const char*>(&value), sizeof value};
  }

  template <typename Value>
  static Value from_bytes(const std::string& bytes) {
    Value value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    return value;
  }

  std::unique_ptr<Communicator> world_;
};

}  // namespace swarlife::mpi
