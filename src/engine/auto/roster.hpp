#pragma once

#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/auto/track.hpp"
#include "engine/parts/among_parts.hpp"
#include "engine/registry.hpp"
#include "support/stopwatch.hpp"

namespace swarlife {

/// The real track: the engines that suit a rule, of which one holds the cells, within one memory
/// budget. Each is made when it is first needed.
class Roster final : public Track {
 public:
  /// Throws Error if none of the entries runs the rule.
  Roster(std::span<const EngineEntry> entries, const EngineSettings& settings);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] const EngineEntry& entry(std::size_t engine) const {
    return *members_[engine].entry;
  }
  [[nodiscard]] std::size_t running_index() const { return running_; }
  [[nodiscard]] Engine& running() const {
    if (stranded_) return *stranded_;
    return has_parts_aside() ? *among_parts_ : *members_[running_].engine;
  }
  [[nodiscard]] const std::vector<std::string_view>& names_used() const { return used_; }
  [[nodiscard]] std::uint64_t memory_in_use() const;

  /// New cells, for the next hand-over to load.
  void offer(const Pattern& cells, const BigInt& generation);

  /// Throws the reason for which the first engine refused the offer.
  [[noreturn]] void throw_refusal() const { std::rethrow_exception(refusal_); }

  /// Holds cells that every engine refused, so that they can be read.
  void keep_cells_aside();
  [[nodiscard]] bool is_stranded() const { return stranded_ != nullptr; }

  /// Takes the parts out of the running engine's way, until the next hand-over at most.
  void set_aside(Parts parts, double pace);
  [[nodiscard]] bool has_parts_aside() const { return among_parts_ && among_parts_->holds_cells(); }

  void forget_names() { used_.clear(); }

  /// Call before the running engine changes its cells.
  void forget_cells() { seen_.reset(); }

  /// Call as the running engine works.
  void note_progress();

  double now() override { return clock_.seconds(); }
  double population() override { return running().footprint().population.get_d(); }
  double bytes() override { return static_cast<double>(running().memory_in_use()); }
  double survey(double step, std::span<Estimate> estimates) override;
  bool hand_over(std::size_t engine, Stay stay) override;
  void retire(std::size_t engine) override { dismiss_if_large(engine, Stay::for_good); }

 private:
  struct Member {
    const EngineEntry* entry;
    std::unique_ptr<Engine> engine{};
  };

  /// The cells as they are now, and their sizes once they have been surveyed.
  struct Seen {
    Pattern cells;
    BigInt generation;
    double blocks = -1;
    double stored_blocks = 0;
    double population = 0;
  };

  /// False if there is no memory for a copy of the cells.
  bool look_at_cells();
  bool load_into(std::size_t engine, const Seen& seen);
  void dismiss_if_large(std::size_t engine, Stay rivals_stay);

  const EngineSettings& settings_;
  std::vector<Member> members_;
  std::size_t running_ = 0;
  bool is_offer_ = false;             // No engine holds the cells yet.
  std::unique_ptr<Engine> stranded_;  // Holds the cells while no engine can.
  std::unique_ptr<AmongParts> among_parts_;
  std::optional<Seen> seen_;
  std::exception_ptr refusal_;
  std::vector<std::string_view> used_;
  Stopwatch clock_;
};

}  // namespace swarlife
