#pragma once

// A pattern with more than two states is a stack of two-state patterns: layer i holds bit i of each
// state. Beside them it keeps its live cells as any pattern does, so code that knows nothing of
// states sees those. They are the union of the layers or, where the rest are marks, layer 0.

#include <functional>
#include <mutex>
#include <vector>

#include "swarlife/pattern.hpp"
#include "swarlife/storage.hpp"

namespace swarlife {

constexpr int most_layers = 8;

/// The hash of layer i counts this many times to the power i.
constexpr std::uint64_t layer_hash_base = 0x0b7e'1516'28ae'd2a7;

using Layers = std::vector<Pattern>;

/// The layers of one pattern, counted from its own corner so that moving it costs nothing.
class LayerStack {
 public:
  LayerStack(std::function<Layers()> make, bool are_marks)
      : make_(std::move(make)), are_marks_(are_marks) {}

  [[nodiscard]] bool are_marks() const { return are_marks_; }

  /// Made by the first call.
  [[nodiscard]] const Layers& layers() const;

 private:
  mutable std::mutex mutex_;
  mutable std::function<Layers()> make_;
  mutable Layers layers_;
  bool are_marks_;
};

struct LayerAccess {
  /// Null for a plain two-state pattern.
  static const LayerStack* stack(const Pattern& pattern) { return pattern.layers_.get(); }

  /// At least one, and no empty one on top of others.
  static Layers layers(const Pattern& pattern);

  /// `make` is called when someone first looks beyond the live cells. Only marks may turn out to be
  /// a single layer.
  static Pattern attach(const Pattern& live, std::function<Layers()> make, bool are_marks);
};

inline Layers layers_of(const Pattern& pattern) { return LayerAccess::layers(pattern); }

/// Whether the states are those of a History or Super rule. This does not work them out.
inline bool has_marks(const Pattern& pattern) {
  return LayerAccess::stack(pattern) != nullptr && LayerAccess::stack(pattern)->are_marks();
}

/// Whether the pattern has states above 1 that are no marks.
inline bool has_live_states(const Pattern& pattern) {
  return LayerAccess::stack(pattern) != nullptr && !has_marks(pattern);
}

/// A box that holds every cell that is not 0, found without looking at them.
Box frame_of_all_states(const Pattern& pattern);

Pattern stacked(Layers layers, bool are_marks = false);

/// For a caller that has the live cells already.
Pattern stacked(const Pattern& live, Layers layers, bool are_marks);

/// Applies to each layer an operation that treats cells alike whatever their state, such as a crop.
Pattern for_each_layer(const Pattern& pattern,
                       const std::function<Pattern(const Pattern&)>& change);

/// A live cell of `top` hides what is under it. Its marks hide only other marks.
Pattern overlaid(const Pattern& bottom, const Pattern& top);

}  // namespace swarlife
