#pragma once

// The tiles that the planes and patch engines visit. Each thread has those of one stripe of the
// plane for every kind of work, so that tiles and most of their neighbours stay in its cache.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "engine/tiles/stripes.hpp"
#include "os/team.hpp"

namespace swarlife {

/// A `Tile` has a `Cell position` and a `std::atomic<bool> is_awake`. The list holds it as a
/// `Base`.
template <class Tile, class Base = Tile>
class AwakeList {
 public:
  /// Stands for the member where no other thread is at work.
  static constexpr unsigned alone = ~0U;

  [[nodiscard]] unsigned members() const { return static_cast<unsigned>(lists_.size()); }
  [[nodiscard]] std::span<Base* const> tiles_of(unsigned member) const {
    return lists_[member].tiles;
  }

  [[nodiscard]] std::size_t size() const {
    std::size_t count = 0;
    for (const List& list : lists_) count += list.tiles.size();
    return count;
  }

  void clear() {
    for (List& list : lists_) {
      list.tiles.clear();
      list.woken.clear();
    }
  }

  /// Call it for each generation.
  void share_between(unsigned wanted) {
    if (wanted == 1 && members() == 1) return;
    list_woken();
    const auto longest =
        std::ranges::max_element(lists_, {}, [](const List& each) { return each.tiles.size(); });
    const auto count = static_cast<double>(size());
    const double excess = static_cast<double>(longest->tiles.size()) - count / members();
    if (wanted != members() || stripes_.is_outworn(excess, count)) cut(wanted);
  }

  void wake(Tile& tile, unsigned member = alone) {
    if (!tile.is_awake.load(std::memory_order_relaxed)) add(tile, member);
  }

  /// Calls `tell(tile, member)` for each tile, to wake those near it. Where a member cannot do all,
  /// as when a tile must be made, it answers false and the call is repeated `alone`. After an
  /// exception all can be repeated.
  void spread(const auto& tell) {
    if (members() == 1) {
      const std::vector<Base*>& tiles = lists_[0].tiles;
      for (std::size_t i = 0, count = tiles.size(); i < count; ++i) tell(tile_of(tiles[i]), alone);
      return;
    }
    run([&](unsigned member) {
      List& list = lists_[member];
      list.unfinished.clear();
      for (Base* tile : list.tiles) {
        if (!tell(tile_of(tile), member)) list.unfinished.push_back(tile);
      }
    });
    list_woken();
    for (const List& list : lists_) {
      for (Base* tile : list.unfinished) tell(tile_of(tile), alone);
    }
  }

  /// Keeps the tiles for which `stays(tile, member)` holds. One thread calls `retire` for the rest.
  void sift(const auto& stays, const auto& retire) {
    run([&](unsigned member) {
      List& list = lists_[member];
      auto kept = list.tiles.begin();
      for (Base*& tile : list.tiles) {
        if (stays(tile_of(tile), member)) {
          std::swap(*kept++, tile);
        } else {
          tile_of(tile).is_awake.store(false, std::memory_order_relaxed);
        }
      }
      list.leaving = list.tiles.end() - kept;
    });
    for (List& list : lists_) {
      for (; list.leaving > 0; --list.leaving) {
        Tile& tile = tile_of(list.tiles.back());
        list.tiles.pop_back();
        retire(tile);
      }
    }
  }

  /// Calls `work(tiles, member)` for all tiles, some at a time. A thread that has finished its own
  /// helps the next few.
  void visit(const auto& work) {
    constexpr unsigned pieces = 8;
    constexpr unsigned lists_to_try = 3;
    if (members() == 1) return work(tiles_of(0), 0U);
    for (List& list : lists_) list.pieces_taken.store(0, std::memory_order_relaxed);
    run([&](unsigned member) {
      for (unsigned i = 0; i < std::min(lists_to_try, members()); ++i) {
        const unsigned owner = (member + i) % members();
        for (unsigned piece = 0; (piece = lists_[owner].pieces_taken++) < pieces;) {
          work(share_of(tiles_of(owner), piece, pieces), member);
        }
      }
    });
  }

 private:
  struct alignas(128) List {
    std::vector<Base*> tiles;
    std::vector<Base*> woken;  // By this member, and not yet in their own lists.
    std::vector<Base*> unfinished;
    std::ptrdiff_t leaving = 0;  // From the end of `tiles`.
    std::atomic<unsigned> pieces_taken{0};
  };

  static Tile& tile_of(Base* tile) { return static_cast<Tile&>(*tile); }

  std::vector<Base*>& list_for(const Tile& tile) {
    return lists_[members() == 1 ? 0 : stripes_.stripe_of(tile.position)].tiles;
  }

  [[gnu::noinline]] void add(Tile& tile, unsigned member) {
    if (member == alone) {
      list_for(tile).push_back(&tile);
      tile.is_awake.store(true, std::memory_order_relaxed);
    } else {
      lists_[member].woken.push_back(&tile);
      if (tile.is_awake.exchange(true, std::memory_order_relaxed)) lists_[member].woken.pop_back();
    }
  }

  void run(const auto& job) { members() == 1 ? job(0) : team_.run(members(), std::cref(job)); }

  void list_woken() {
    for (List& list : lists_) {
      for (; !list.woken.empty(); list.woken.pop_back()) {
        list_for(tile_of(list.woken.back())).push_back(list.woken.back());
      }
    }
  }

  void cut(unsigned wanted) {
    std::vector<Cell> positions;
    for (const List& list : lists_) {
      for (Base* tile : list.tiles) positions.push_back(tile_of(tile).position);
    }
    Stripes stripes(std::move(positions), std::vector(wanted, 1.0 / wanted));
    std::vector<List> lists(wanted);
    for (const List& list : lists_) {
      for (Base* tile : list.tiles)
        lists[stripes.stripe_of(tile_of(tile).position)].tiles.push_back(tile);
    }
    stripes_ = std::move(stripes);
    lists_ = std::move(lists);
  }

  std::vector<List> lists_{1};
  Stripes stripes_;
  Team team_;
};

}  // namespace swarlife
