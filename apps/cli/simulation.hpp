#pragma once

#include <memory>
#include <string>

#include "cli/command.hpp"
#include "cli/report.hpp"
#include "swarlife/universe.hpp"

namespace swarlife::cli {

/// The cells that `run` works on, whether one process holds them or many.
class Simulation {
 public:
  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// The generation of the pattern itself. generation() starts later when a run resumes.
  [[nodiscard]] virtual const BigInt& first_generation() const = 0;
  [[nodiscard]] virtual const BigInt& generation() const = 0;

  /// As Universe::advance.
  virtual void advance(const BigInt& generations, const ProgressHook& hook) = 0;

  /// All but Report::seconds.
  virtual Report report(bool with_hash) = 0;

  /// Writes a pattern file, or RLE to standard output for `-`.
  virtual void save(const std::string& output) = 0;

  /// Replaces the file that --checkpoint names.
  virtual void save_checkpoint() = 0;
};

/// Loads what the arguments of `run` name into this process, from the checkpoint if there is one.
std::unique_ptr<Simulation> open_local_simulation(const Arguments& arguments);

}  // namespace swarlife::cli
