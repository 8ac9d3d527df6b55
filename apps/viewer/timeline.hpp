#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "swarlife/io.hpp"
#include "viewer/edges.hpp"
#include "viewer/population_record.hpp"

namespace swarlife::viewer {

struct Caption {
  std::string name;
  std::vector<std::string> comments;
  std::uint64_t serial;  ///< Tells one loaded pattern from another.
};

/// A pattern at one generation. Copies are cheap.
struct Moment {
  Pattern pattern;
  Rule rule;
  BigInt generation;
  std::shared_ptr<const Caption> caption;
  std::shared_ptr<const PopulationRecord> record{};  ///< Up to here. A session fills it in.
  bool is_edited = false;  ///< The user has changed it, or a generation that led to it.

  static Moment of(Document document, std::string name, std::uint64_t serial = 0);

  /// Without the comments.
  [[nodiscard]] Document document() const { return {pattern, rule, generation}; }
  [[nodiscard]] Document captioned_document() const {
    return {pattern, rule, generation, caption->comments};
  }
};

/// With its own population at the end of its record.
Moment counted(Moment moment);

/// Selected cells that were moved, turned or pasted, and the board without them. They show as one
/// pattern, but stay apart until something else changes, so that neither damages the other.
struct Lift {
  Pattern cells;
  Pattern ground;
};

struct Selection {
  Box box;
  std::optional<Lift> lift{};
};

/// The way to the present, for stepping back, and the user's changes, for undoing them. Life cannot
/// run backwards, so it keeps some earlier generations and the rest are run again from those.
class Timeline {
 public:
  /// The generations kept, and the changes that can be undone, each take at most `budget` bytes.
  Timeline(const Moment& start, std::uint64_t budget);

  [[nodiscard]] const Moment& present() const { return track_.rbegin()->second.moment; }
  [[nodiscard]] const BigInt& first_generation() const { return track_.begin()->first; }

  /// The start, or the last edit since.
  [[nodiscard]] const Moment& last_change() const;

  /// The present has run on to `moment`.
  void advance(const Moment& moment);

  /// The last kept generation that is not after `generation`, or else the first.
  [[nodiscard]] const Moment& kept_before(const BigInt& generation) const;

  /// The generation of the first change that going back to `generation` would pass.
  [[nodiscard]] std::optional<BigInt> change_after(const BigInt& generation) const;

  /// Goes back to kept_before(). If that passes a change, undo() returns to the present.
  void rewind(const BigInt& generation);

  /// Changes the present generation.
  void edit(const Moment& moment);

  /// Starts again with another pattern.
  void replace(const Moment& start);

  /// Selecting is no change, but undo() brings back what was selected before one.
  void select(const Selection& selection) { selection_ = selection; }
  void deselect() { selection_.reset(); }
  [[nodiscard]] const std::optional<Selection>& selection() const { return selection_; }

  [[nodiscard]] bool can_undo() const { return !undo_stack_.empty(); }
  [[nodiscard]] bool can_redo() const { return !redo_stack_.empty(); }
  void undo() { exchange(undo_stack_, redo_stack_); }
  void redo() { exchange(redo_stack_, undo_stack_); }

 private:
  struct Entry {
    Moment moment;
    bool is_change;  ///< No run leads to it.
  };
  using Track = std::map<BigInt, Entry>;

  struct Saved {
    Track track;
    std::optional<Selection> selection;
  };

  static double bytes_of(const Track& track);
  static double bytes_of(const Saved& saved);

  void set_down();
  void thin_out();
  void save_to(std::deque<Saved>& stack);
  void save_for_undo();
  void exchange(std::deque<Saved>& from, std::deque<Saved>& to);

  double budget_;
  Track track_;
  std::optional<Selection> selection_;
  std::deque<Saved> undo_stack_;
  std::deque<Saved> redo_stack_;
};

}  // namespace swarlife::viewer
