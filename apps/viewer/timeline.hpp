#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "swarlife/io.hpp"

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

  static Moment of(Document document, std::string name, std::uint64_t serial = 0);

  /// Without the comments.
  [[nodiscard]] Document document() const { return {pattern, rule, generation}; }
};

/// The way to the present, for stepping back, and the user's changes, for undoing them. Life cannot
/// run backwards, so it keeps some earlier generations and the rest are run again from those.
class Timeline {
 public:
  /// The generations kept, and the changes that can be undone, each take at most `budget` bytes.
  Timeline(const Moment& start, std::uint64_t budget);

  [[nodiscard]] const Moment& present() const { return track_.rbegin()->second.moment; }
  [[nodiscard]] const BigInt& first_generation() const { return track_.begin()->first; }

  /// The present has run on to `moment`.
  void advance(const Moment& moment);

  /// Goes back to the last kept generation that is not after `generation`, or to the first.
  /// If that passes a change, undo() returns to the present.
  void rewind(const BigInt& generation);

  /// Changes the present generation.
  void edit(const Moment& moment);

  /// Starts again with another pattern.
  void replace(const Moment& start);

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

  static double bytes_of(const Track& track);

  void thin_out();
  void save_to(std::deque<Track>& stack);
  void save_for_undo();
  void exchange(std::deque<Track>& from, std::deque<Track>& to);

  double budget_;
  Track track_;
  std::deque<Track> undo_stack_;
  std::deque<Track> redo_stack_;
};

}  // namespace swarlife::viewer
