#include "pattern/layers.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "pattern/access.hpp"
#include "pattern/state_source.hpp"
#include "swarlife/error.hpp"

namespace swarlife {
namespace {

void drop_empty_top(Layers& layers) {
  while (layers.size() > 1 && layers.back().empty()) layers.pop_back();
}

Layers moved_layers(Layers layers, const BigInt& dx, const BigInt& dy) {
  for (Pattern& layer : layers) layer = layer.translated(dx, dy);
  return layers;
}

}  // namespace

const Layers& LayerStack::layers() const {
  const std::lock_guard lock(mutex_);
  if (make_) {
    layers_ = make_();
    make_ = nullptr;
  }
  return layers_;
}

Layers LayerAccess::layers(const Pattern& pattern) {
  if (!pattern.layers_) return {pattern};
  return moved_layers(pattern.layers_->layers(), pattern.x_, pattern.y_);
}

Pattern LayerAccess::attach(const Pattern& live, std::function<Layers()> make, bool are_marks) {
  Pattern pattern = live;
  pattern.layers_ = std::make_shared<const LayerStack>(
      [make = std::move(make), x = live.x_, y = live.y_] { return moved_layers(make(), -x, -y); },
      are_marks);
  return pattern;
}

Box frame_of_all_states(const Pattern& pattern) {
  Box frame = PatternAccess::frame(pattern);
  if (!has_marks(pattern)) return frame;
  for (const Pattern& layer : layers_of(pattern)) {
    if (!layer.empty()) frame = hull(frame, PatternAccess::frame(layer));
  }
  return frame;
}

double bytes_of_all_layers(const Pattern& pattern) {
  double bytes = has_live_states(pattern) ? storage_bytes(pattern) : 0;
  for (const Pattern& layer : layers_of(pattern)) bytes += storage_bytes(layer);
  return bytes;
}

Pattern stacked(const Pattern& live, Layers layers, bool are_marks) {
  drop_empty_top(layers);
  if (layers.size() <= 1) return live;
  return LayerAccess::attach(
      live, [layers = std::move(layers)] { return layers; }, are_marks);
}

Pattern stacked(Layers layers, bool are_marks) {
  if (layers.empty()) return {};
  drop_empty_top(layers);
  const Pattern live = are_marks ? layers[0] : union_of_layers(layers);
  return stacked(live, std::move(layers), are_marks);
}

Pattern for_each_layer(const Pattern& pattern,
                       const std::function<Pattern(const Pattern&)>& change) {
  Layers layers = layers_of(pattern);
  for (Pattern& layer : layers) layer = change(layer);
  const Pattern live = has_live_states(pattern) ? change(pattern.live()) : layers[0];
  return stacked(live, std::move(layers), has_marks(pattern));
}

Pattern overlaid(const Pattern& bottom, const Pattern& top) {
  const bool are_marks = has_marks(bottom) || has_marks(top);
  if (are_marks && (has_live_states(bottom) || has_live_states(top))) {
    throw Error("cannot join the marks of a History or Super rule with the states of another rule");
  }
  const Pattern shown = has_marks(top) ? top.live() | (top.occupied() - bottom.live()) : top.live();
  Layers layers = layers_of(bottom);
  Layers upper = layers_of(top);
  layers.resize(std::max(layers.size(), upper.size()));
  upper.resize(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i) {
    layers[i] = (layers[i] - shown) | (upper[i] & shown);
  }
  return stacked(std::move(layers), are_marks);
}

}  // namespace swarlife
