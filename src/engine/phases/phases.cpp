#include "engine/phases/phases.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/forwarding_engine.hpp"
#include "engine/registry.hpp"
#include "pattern/access.hpp"
#include "pattern/layers.hpp"
#include "rule/families/phases.hpp"
#include "support/numbers.hpp"

namespace swarlife {
namespace {

/// A square of equal blocks that covers the box and starts where x and y are even.
Pattern tiled_over(const Box& box, const Block& block) {
  Tree tree;
  tree.root = tree.add_leaf(block);
  for (const int level = std::max(box.width, box.height).bit_length(); tree.level < level;
       ++tree.level) {
    tree.root = tree.add_node({tree.root, tree.root, tree.root, tree.root});
  }
  return PatternAccess::make(std::move(tree), box.x >> 1 << 1, box.y >> 1 << 1);
}

EngineSettings with_labelled_rule(EngineSettings settings) {
  settings.rule =
      RuleAccess::on_grid(PhasedRule::of(settings.rule)->labelled(), settings.rule.grid());
  return settings;
}

class PhasesEngine final : public ForwardingEngine {
 public:
  PhasesEngine(std::string_view name, const EngineSettings& settings)
      : ForwardingEngine(settings),
        rule_(*PhasedRule::of(settings.rule)),
        inner_(make_engine(name, with_labelled_rule(settings))) {}

  void load(const Pattern& pattern, const BigInt& generation) override {
    const int phase_bits = std::bit_width(rule_.transitions().size() - 1);
    require_memory("the pattern", (1 + phase_bits) * bytes_of_all_layers(pattern),
                   settings().memory);
    const Pattern cells = pattern.live();
    const Box box = cells.bounding_box().value_or(Box{});
    Layers layers = layers_of(pattern);
    layers.resize(rule_.state_bits());
    for (int bit = 0; bit < phase_bits; ++bit) {
      layers.push_back(cells & tiled_over(box, cells_with_phase_bit(bit, is_odd(generation))));
    }
    inner_->load(stacked(cells, std::move(layers), false), generation);
    generation_ = generation;
  }

  Pattern pattern() override { return without_labels(inner_->pattern()); }
  Pattern view() override { return without_labels(inner_->view()); }
  Footprint footprint() override { return inner_->footprint(); }

 private:
  [[nodiscard]] Engine& inner() const override { return *inner_; }

  [[nodiscard]] Block cells_with_phase_bit(int bit, bool is_odd_generation) const {
    const Cell origin = phase_origin(settings().rule);
    Block block{};
    for (int y = 0; y < block_side; ++y) {
      for (int x = 0; x < block_side; ++x) {
        const unsigned phase = rule_.phase_at({x - origin.x, y - origin.y}, is_odd_generation);
        block[y] |= static_cast<std::uint16_t>((phase >> bit & 1) << x);
      }
    }
    return block;
  }

  [[nodiscard]] Pattern without_labels(const Pattern& labelled) const {
    if (rule_.state_bits() == 1) return labelled.live();
    Layers layers = layers_of(labelled);
    layers.resize(rule_.state_bits());
    return stacked(labelled.live(), std::move(layers), false);
  }

  const PhasedRule& rule_;
  std::unique_ptr<Engine> inner_;
};

}  // namespace

std::unique_ptr<Engine> make_phases_engine(std::string_view name, const EngineSettings& settings) {
  return std::make_unique<PhasesEngine>(name, settings);
}

}  // namespace swarlife
