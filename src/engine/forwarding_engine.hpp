#pragma once

#include "engine/engine.hpp"

namespace swarlife {

/// Leaves the steps to another engine, and changes only the cells that go in and come out.
class ForwardingEngine : public Engine {
 public:
  using Engine::Engine;

  [[nodiscard]] std::string_view name() const final { return inner().name(); }
  [[nodiscard]] std::uint64_t memory_in_use() const final { return inner().memory_in_use(); }
  [[nodiscard]] std::vector<std::string_view> names_used() const final {
    return inner().names_used();
  }
  std::vector<Region> regions(const Box& window) final { return inner().regions(window); }

  void advance_to(const BigInt& target, const KeepGoing& keep_going) final {
    advance_inner(inner(), target, keep_going);
  }

 private:
  [[nodiscard]] virtual Engine& inner() const = 0;
};

}  // namespace swarlife
