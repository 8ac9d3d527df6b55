#pragma once

// The ships that have been taken out of one seed's plot. Each goes back before anything can reach
// it: another ship, ash in its lane, or activity, which spreads by at most a cell a generation.

#include <cstdint>
#include <vector>

#include "analysis/seeds/ship_catalogue.hpp"
#include "ships/tracker.hpp"

namespace swarlife::inline analysis {

/// The cells of a ship in some generation.
CellRows cells_of(const Flight& flight, std::int64_t now);
std::int64_t population_of(const Flight& flight, std::int64_t now);

class LiftedShips {
 public:
  void clear();

  [[nodiscard]] std::size_t size() const { return tracker_.size(); }

  /// The generation at which review() is next needed, or no_contact.
  [[nodiscard]] std::int64_t due() const { return due_; }

  /// Erases the ship from the plot. review() must follow, and may put it straight back.
  void lift(Plot& plot, const Flight& flight, std::int64_t now);

  /// Puts back the ships that cannot be sure of a few more generations alone. False if one of them
  /// is beyond the fence. `now` is a multiple of 4.
  [[nodiscard]] bool review(Plot& plot, std::int64_t now);

  /// For a plot whose cells repeat every 4 generations, within `extent`: a multiple of 4 until
  /// which all ships fly free, or no_contact. If the plot is put forward, review_all() must follow.
  [[nodiscard]] std::int64_t free_until(const Plot& plot, const CellBox& extent, std::int64_t now);
  [[nodiscard]] bool review_all(Plot& plot, std::int64_t now);

  /// Whether no ship will ever come near another, or near `extent`.
  [[nodiscard]] bool has_left(const CellBox& extent, std::int64_t now);

  void add_objects(Separator& separator, std::int64_t now, std::vector<PlacedShape>& objects) const;
  void list_flights(std::vector<Flight>& flights) const;

 private:
  Tracker tracker_;
  std::vector<Flight> flights_;  // By id.
  std::int64_t due_ = no_contact;
};

}  // namespace swarlife::inline analysis
