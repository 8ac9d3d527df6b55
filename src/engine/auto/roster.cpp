#include "engine/auto/roster.hpp"

#include <algorithm>

#include "engine/lasting_pattern.hpp"
#include "os/machine.hpp"
#include "pattern/access.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

/// Keeps the cells when an engine gave them up and none can take them, so they can be saved.
class Stranded final : public Engine {
 public:
  Stranded(const EngineSettings& settings, std::string_view name, const std::exception_ptr& reason)
      : Engine(settings), name_(name), reason_(reason) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] std::uint64_t memory_in_use() const override { return 0; }
  Pattern pattern() override { return pattern_; }

  void load(const Pattern& pattern, const BigInt& generation) override {
    pattern_ = pattern;
    generation_ = generation;
  }

  void advance_to(const BigInt& /*target*/, const KeepGoing& /*keep_going*/) override {
    std::rethrow_exception(reason_);
  }

 private:
  std::string_view name_;
  const std::exception_ptr& reason_;
  Pattern pattern_;
};

}  // namespace

Roster::Roster(std::span<const EngineEntry> entries, const EngineSettings& settings)
    : settings_(settings) {
  for (const EngineEntry& entry : entries) {
    if (entry.gait == Gait::by_name || !entry.domain.holds(settings.rule)) continue;
    if (entry.is_at_hand == nullptr || entry.is_at_hand(settings)) members_.push_back({&entry});
  }
  if (members_.empty()) throw Error("no engine runs the rule " + settings.rule.text());
  const auto lacks_regions = [](const Member& member) { return !member.entry->has_regions; };
  if (settings.regions && !std::ranges::all_of(members_, lacks_regions)) {
    std::erase_if(members_, lacks_regions);
  }
  std::vector<std::string_view> replaced;
  for (const Member& member : members_) replaced.push_back(member.entry->replaces);
  std::erase_if(members_, [&](const Member& member) {
    return std::ranges::find(replaced, member.entry->name) != replaced.end();
  });
}

std::uint64_t Roster::memory_in_use() const {
  std::uint64_t bytes = 0;
  for (const Member& member : members_) bytes += member.engine ? member.engine->memory_in_use() : 0;
  return bytes;
}

void Roster::offer(const Pattern& cells, const BigInt& generation) {
  seen_.emplace(Seen{cells, generation});
  is_offer_ = true;
  among_parts_.reset();
  refusal_ = nullptr;
}

void Roster::keep_cells_aside() {
  auto keeper = std::make_unique<Stranded>(settings_, entry(running_).name, refusal_);
  keeper->load(seen_.value().cells, seen_->generation);
  stranded_ = std::move(keeper);
  is_offer_ = false;
}

void Roster::set_aside(Parts parts, double pace) {
  among_parts_ = std::make_unique<AmongParts>(*members_[running_].engine, std::move(parts), pace);
}

bool Roster::look_at_cells() {
  try {
    if (!seen_) seen_.emplace(Seen{lasting_pattern(running()), running().generation()});
  } catch (const std::exception&) {
    return false;
  }
  return true;
}

double Roster::survey(double step, std::span<Estimate> estimates) {
  if (!look_at_cells()) return 0;
  Seen& now = *seen_;
  if (now.blocks < 0) {
    now.blocks = expanded_blocks(now.cells);
    now.stored_blocks = storage_bytes(now.cells) / sizeof(Block);
    // A soup would have to be made in full to be counted.
    const bool is_soup = PatternAccess::soup(now.cells) != nullptr;
    now.population =
        is_soup ? now.blocks * block_side * block_side / 2 : now.cells.population().get_d();
  }
  // A learner that holds the cells has found all that they share, which their tree may not show.
  if (const Member& holder = members_[running_];
      !is_offer_ && holder.engine && holder.entry->gait == Gait::learning) {
    const auto held = static_cast<double>(holder.engine->memory_in_use());
    now.stored_blocks = std::min(now.stored_blocks, held / sizeof(Block));
  }
  const Survey job{now.cells, settings_, now.blocks, now.stored_blocks, now.population, step};
  for (std::size_t i = 0; i < members_.size(); ++i) estimates[i] = entry(i).estimate(job);
  return now.population;
}

bool Roster::load_into(std::size_t engine, const Seen& seen) {
  Member& member = members_[engine];
  try {
    if (!member.engine) member.engine = member.entry->make(settings_);
    member.engine->load(seen.cells, seen.generation);
  } catch (const std::exception&) {
    member.engine.reset();
    give_back_freed_memory();
    if (!is_offer_ || !refusal_) refusal_ = std::current_exception();
    return false;
  }
  stranded_.reset();
  among_parts_.reset();
  running_ = engine;
  is_offer_ = false;
  return true;
}

// A small engine is kept for its memory and its threads, and a learner for what it has learned.
void Roster::dismiss_if_large(std::size_t engine, Stay rivals_stay) {
  constexpr std::uint64_t small = 1 << 20;
  const std::uint64_t most_learned = rivals_stay == Stay::on_trial ? UINT64_MAX : 64 << 20;
  const std::uint64_t most = entry(engine).gait == Gait::learning ? most_learned : small;
  std::unique_ptr<Engine>& idle = members_[engine].engine;
  const std::uint64_t bytes = idle ? idle->memory_in_use() : 0;
  if (bytes > std::min(most, settings_.memory / 8)) idle.reset();
  if (bytes > settings_.memory / 8) give_back_freed_memory();
}

bool Roster::hand_over(std::size_t engine, Stay stay) {
  const std::size_t from = running_;
  if (!look_at_cells()) return false;
  const Seen& now = *seen_;
  if (is_offer_) {
    if (engine != from) retire(from);
    return load_into(engine, now);
  }
  // This is made first, so that the cells have a keeper whatever fails.
  auto keeper = std::make_unique<Stranded>(settings_, entry(from).name, refusal_);
  keeper->load(now.cells, now.generation);
  dismiss_if_large(from, stay);
  if (load_into(engine, now)) return true;
  if ((members_[from].engine && !stranded_) || load_into(from, now)) return false;
  stranded_ = std::move(keeper);
  return false;
}

void Roster::note_progress() {
  if (std::ranges::find(used_, entry(running_).name) == used_.end()) {
    used_.push_back(entry(running_).name);
  }
  if (memory_in_use() <= settings_.memory / 2) return;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    if (i != running_) members_[i].engine.reset();
  }
}

}  // namespace swarlife
