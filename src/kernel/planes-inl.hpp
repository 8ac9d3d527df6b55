// The visits of planes.hpp.

using Four = std::array<Rows, strip_outputs>;

HWY_INLINE Rows vector_of(const Square& square, std::size_t i) {
  return load_rows(&square.words[8 * i]);
}

/// Vector `I` of the six that a strip circuit reads, which are rows -1 to 32 of a column of tiles.
template <int I>
HWY_INLINE Rows rows_in_column(const PlaneTile& tile, int column, int phase) {
  const Square& own = tile.around[3 + column]->alive[phase];
  if constexpr (I == 0) {
    return with_lane<0>(next_lanes<-1>(vector_of(own, 3)),
                        same_rows(tile.around[column]->alive[phase].row(square_side - 1)));
  } else if constexpr (I == strip_row_inputs - 1) {
    return with_lane<7>(next_lanes<1>(vector_of(own, 0)),
                        same_rows(tile.around[6 + column]->alive[phase].row(0)));
  } else {
    return vector_of(own, I - 1);
  }
}

/// Each cell's west neighbour, the cell, and its east neighbour. One vector at a time fits in the
/// registers.
template <int I = 0>
HWY_INLINE void gather(const PlaneTile& tile, int phase, Rows* HWY_RESTRICT strip) {
  const Rows own = rows_in_column<I>(tile, 1, phase);
  strip[I] = moved_east<1>(own) | moved_east<-31>(rows_in_column<I>(tile, 0, phase));
  strip[strip_row_inputs + I] = own;
  strip[2 * strip_row_inputs + I] =
      moved_east<-1>(own) | moved_east<31>(rows_in_column<I>(tile, 2, phase));
  if constexpr (I + 1 < strip_row_inputs) gather<I + 1>(tile, phase, strip);
}

HWY_INLINE void prefetch(const void* start, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += 64) {
    __builtin_prefetch(static_cast<const char*>(start) + at);
  }
}

/// What may be in another core's cache: the cells that the visit reads round the tile, and those
/// that it writes.
HWY_INLINE void prefetch_shared(const PlaneTile& tile, int phase) {
  for (int place = 0; place < tile_places; ++place) {
    const Square& square = tile.around[place]->alive[phase];
    if (place >= 3) __builtin_prefetch(&square.words.front());
    if (place < 6) __builtin_prefetch(&square.words.back());
  }
  prefetch_to_write(&tile.alive[1 - phase].words.front());
  prefetch_to_write(&tile.alive[1 - phase].words.back());
  prefetch_to_write(&tile.disturbed);
}

/// Takes from `next` the births on dying cells, and counts those down. Returns whether any were.
HWY_INLINE bool count_down(PlaneTile& tile, const PlaneVisit& visit, Four& next) {
  const int planes = std::bit_width(visit.decay);
  Four borrow;
  Four died;
  for (std::size_t i = 0; i < 4; ++i) borrow[i] = vector_of(tile.planes[0], i);
  for (int plane = 1; plane < planes; ++plane) {
    for (std::size_t i = 0; i < 4; ++i) borrow[i] = borrow[i] | vector_of(tile.planes[plane], i);
  }
  const bool were_dying = nonzero_bytes(borrow[0] | borrow[1] | borrow[2] | borrow[3]) != 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const Rows on_grid = vector_of(*tile.on_grid, i);
    died[i] = but_not(vector_of(tile.alive[visit.phase], i), next[i]) & on_grid;
    next[i] = but_not(next[i], borrow[i]) & on_grid;
  }
  for (int plane = 0; plane < planes; ++plane) {
    const Rows starts_set = same_rows(0 - (visit.decay >> plane & 1));
    for (std::size_t i = 0; i < 4; ++i) {
      const Rows bits = vector_of(tile.planes[plane], i);
      store_rows((bits ^ borrow[i]) | (died[i] & starts_set), &tile.planes[plane].words[8 * i]);
      borrow[i] = but_not(borrow[i], bits);
    }
  }
  return were_dying || nonzero_bytes(died[0] | died[1] | died[2] | died[3]) != 0;
}

/// Takes from `next` what walls forbid, and records the rest.
HWY_INLINE void leave_marks(PlaneTile& tile, int phase, Four& next) {
  Square* const planes = tile.planes;
  for (std::size_t i = 0; i < 4; ++i) {
    const Rows killed = vector_of(tile.alive[phase], i) & vector_of(planes[beside_wall], i);
    next[i] = but_not(next[i], killed | vector_of(planes[wall], i)) & vector_of(*tile.on_grid, i);
    store_rows(vector_of(planes[was_alive], i) | next[i], &planes[was_alive].words[8 * i]);
    store_rows(vector_of(planes[never_died], i) & next[i], &planes[never_died].words[8 * i]);
  }
}

HWY_INLINE Places replace_cells(Square& square, const Four& next) {
  Four changes;
  for (std::size_t i = 0; i < 4; ++i) {
    changes[i] = next[i] ^ vector_of(square, i);
    store_rows(next[i], &square.words[8 * i]);
  }
  const Rows all = changes[0] | changes[1] | changes[2] | changes[3];
  if (nonzero_bytes(all) == 0) return 0;
  // Row 0 is the first four bytes of vector 0, and row 31 the last four of vector 3.
  return places_reading(
      (nonzero_bytes(changes[0]) & 0xf) != 0, nonzero_bytes(changes[3]) >> 28 != 0,
      nonzero_bytes(moved_east<31>(all)) != 0, nonzero_bytes(moved_east<-31>(all)) != 0);
}

void visit_planes(const Program& program, const PlaneVisit& visit) {
  constexpr std::size_t group_size = 8;
  constexpr std::size_t row = strip_row_inputs;
  const std::size_t planes = visit.decay == 0 ? unsigned{mark_planes} : std::bit_width(visit.decay);
  const bool is_beyond_cache = visit.tiles.size() > 64;
  std::array<Rows, group_size * 3 * row> strips;
  std::array<Four, group_size> results;
  for (std::span tiles = visit.tiles; !tiles.empty();) {
    const std::size_t count = std::min(group_size, tiles.size());
    for (std::size_t i = 0; i < count; ++i) {
      if (is_beyond_cache) {
        prefetch(tiles[std::min(i + group_size, tiles.size() - 1)], sizeof(PlaneTile));
        prefetch(tiles[i]->planes, planes * sizeof(Square));
      }
      if (visit.is_shared) prefetch_shared(*tiles[std::min(i + 4, tiles.size() - 1)], visit.phase);
      gather(*tiles[i], visit.phase, &strips[i * 3 * row]);
    }
    run_strips<Rows>(program, {strips.data(), &strips[row], &strips[2 * row]}, results[0].data(),
                     count, 3 * row);
    for (std::size_t i = 0; i < count; ++i) {
      PlaneTile& tile = *tiles[i];
      Four next = results[i];
      const bool is_decaying = visit.decay != 0 && count_down(tile, visit, next);
      if (visit.decay == 0) leave_marks(tile, visit.phase, next);
      tile.disturbed = static_cast<Places>(replace_cells(tile.alive[1 - visit.phase], next) |
                                           (is_decaying ? 1 << own_place : 0));
    }
    tiles = tiles.subspan(count);
  }
}
