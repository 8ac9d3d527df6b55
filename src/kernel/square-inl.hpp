// Steps 32x32 cells, and with that the quick engine's tiles; square.hpp has the layout. Part of
// instruction_set.cpp.
//
// A generation leaves a frame of junk, and rather than keep the result centred it lets it drift:
// with Drift 1 the result moves one cell south-east, with -1 one cell north-west. Then only two of
// the four vectors need their lanes moved.

using SquareRows = std::array<Rows, 4>;

template <int Drift>
HWY_INLINE std::array<Rows, 3> west_centre_east(const Rows& rows) {
  return {moved_east<Drift + 1>(rows), moved_east<Drift>(rows), moved_east<Drift - 1>(rows)};
}

template <int Step>
HWY_INLINE Line<Rows> next_lanes(const Line<Rows>& line) {
  return {next_lanes<Step>(line.ones), next_lanes<Step>(line.twos), next_lanes<Step>(line.outer),
          next_lanes<Step>(line.centre), next_lanes<Step>(line.inner)};
}

/// The six rows of vectors, from the top, that give the next four.
template <int Drift, class T>
HWY_INLINE std::array<T, 6> six_from(const std::array<T, 4>& four) {
  if constexpr (Drift > 0) {
    return {next_lanes<-1>(four[2]), next_lanes<-1>(four[3]), four[0], four[1], four[2], four[3]};
  } else {
    return {four[0], four[1], four[2], four[3], next_lanes<1>(four[0]), next_lanes<1>(four[1])};
  }
}

/// Moves the cells as a generation would, without changing them.
template <int Drift>
HWY_INLINE void drift(SquareRows& square) {
  const auto six = six_from<Drift>(square);
  for (int i = 0; i < 4; ++i) square[i] = moved_east<Drift>(six[i + 1]);
}

template <class Life, int Drift>
HWY_INLINE void step_by_life(SquareRows& square) {
  std::array<Line<Rows>, 4> lines;
  for (int i = 0; i < 4; ++i) lines[i] = Life::template line_along<Drift>(square[i]);
  const auto six = six_from<Drift>(lines);
  for (std::size_t i = 0; i < 4; i += 2) {
    const typename Life::template Pair<Rows> pair{six[i + 1], six[i + 2]};
    square[i] = pair.first(six[i], six[i + 1].centre);
    square[i + 1] = pair.second(six[i + 3], six[i + 2].centre);
  }
}

/// Squares go through each generation a few at a time. That spreads the cost of calling a program,
/// and lets the processor overlap squares, each of which is one long chain.
constexpr std::size_t group_size = 8;

/// A program's rows are those of so many squares side by side, which fill the widest vector.
constexpr std::size_t abreast = squares_abreast(dialect);
using RowsAbreast = std::array<Rows, abreast>;

/// As next_lanes(). A wide load would have to wait for two narrow stores.
template <int Step>
HWY_INLINE void move_lanes(const RowsAbreast& from, RowsAbreast& to,
                           [[maybe_unused]] const Program& reader) {
#if HWY_TARGET == HWY_AVX3
  if (reader.squares() == 2) {
    const __m512i both = _mm512_load_si512(&from);
    return _mm512_store_si512(&to, _mm512_maskz_alignr_epi32(0xffff, both, both, Step & 15));
  }
#endif
  for (std::size_t side = 0; side < abreast; ++side) to[side] = next_lanes<Step>(from[side]);
}

/// Runs of six rows, which give four rows each. Both lie `step` rows apart.
struct StripRuns {
  const RowsAbreast* rows;
  RowsAbreast* out;
  std::size_t step;
  std::size_t squares;  // Of all sides together, and up to `group_size` of each.

  [[nodiscard]] std::size_t count_on(std::size_t side) const {
    return (squares + abreast - 1 - side) / abreast;
  }
};

/// For a program without code that shifts its own rows.
template <int Drift>
HWY_NOINLINE void step_by_shifted_rows(const Program& program, const StripRuns& strips,
                                       std::size_t side) {
  constexpr std::size_t six = strip_row_inputs;
  const std::size_t count = strips.count_on(side);
  std::array<Rows, group_size * 3 * six> shifted;
  for (std::size_t strip = 0; strip < count; ++strip) {
    for (std::size_t row = 0; row < six; ++row) {
      const auto cells = west_centre_east<Drift>(strips.rows[strip * strips.step + row][side]);
      for (std::size_t i = 0; i < 3; ++i) shifted[(strip * 3 + i) * six + row] = cells[i];
    }
  }
  std::array<Rows, group_size * strip_outputs> next;
  run_strips<Rows>(program, {&shifted[0], &shifted[six], &shifted[2 * six]}, next.data(), count,
                   3 * six);
  for (std::size_t i = 0; i < count * strip_outputs; ++i)
    strips.out[i / strip_outputs * strips.step + i % strip_outputs][side] = next[i];
}

template <int Drift>
HWY_INLINE void step_strips(const Program& program, const StripRuns& strips) {
  const StripFunction code = program.machine_code(Drift);
  const std::size_t sides_at_once = code == nullptr ? 1 : program.squares();
  for (std::size_t side = 0; side < std::min(abreast, strips.squares); side += sides_at_once) {
    if (code == nullptr) {
      step_by_shifted_rows<Drift>(program, strips, side);
    } else {
      code(&strips.rows[0][side], nullptr, nullptr, &strips.out[0][side], strips.count_on(side),
           strips.step * sizeof(RowsAbreast));
    }
  }
}

/// Squares that take their generations together.
template <class Life, std::size_t Size>
class SquareGroup {
 public:
  [[nodiscard]] HWY_INLINE SquareRows get(std::size_t i) const { return squares_[i]; }
  HWY_INLINE void put(std::size_t i, const SquareRows& square) {
    for (std::size_t row = 0; row < 4; ++row) squares_[i][row] = square[row];
  }

  template <int Drift>
  HWY_INLINE void step(const Program* /*program*/, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) step_by_life<Life, Drift>(squares_[i]);
  }

 private:
  std::array<SquareRows, Size> squares_;
};

/// A program reads its squares where they lie, and writes them to the other buffer. Two spare rows
/// lie before and after each square's four, so that they make the six of either drift.
template <std::size_t Size>
class SquareGroup<AnyRule, Size> {
 public:
  [[nodiscard]] HWY_INLINE SquareRows get(std::size_t i) const {
    const RowsAbreast* const rows = &buffers_[now_][first_row_of(i)];
    return {rows[0][i % abreast], rows[1][i % abreast], rows[2][i % abreast], rows[3][i % abreast]};
  }
  HWY_INLINE void put(std::size_t i, const SquareRows& square) {
    RowsAbreast* const rows = &buffers_[now_][first_row_of(i)];
    for (std::size_t y = 0; y < 4; ++y) rows[y][i % abreast] = square[y];
  }

  template <int Drift>
  HWY_INLINE void step(const Program* program, std::size_t count) {
    constexpr int first_spare = Drift > 0 ? -spare_rows : 4;
    RowsAbreast* const first = &buffers_[now_][spare_rows];
    for (std::size_t i = 0; i < count; i += abreast) {
      RowsAbreast* const rows = first + i / abreast * strip_row_inputs;
      for (int y = first_spare; y < first_spare + spare_rows; ++y)
        move_lanes<-Drift>(rows[y + 4 * Drift], rows[y], *program);
    }
    now_ ^= 1;
    step_strips<Drift>(*program, {first + std::min(first_spare, 0), &buffers_[now_][spare_rows],
                                  strip_row_inputs, count});
  }

 private:
  static_assert(Size <= group_size);
  static constexpr int spare_rows = strip_row_inputs - 4;

  static constexpr std::size_t first_row_of(std::size_t i) {
    return spare_rows + i / abreast * strip_row_inputs;
  }

  alignas(64) std::array<std::array<RowsAbreast, first_row_of(Size + abreast - 1)>, 2> buffers_;
  std::size_t now_ = 0;
};

/// A tile's own cells with the borders of its three neighbours.
template <int Phase>
HWY_INLINE SquareRows window_of(const TileCells& tile) {
  constexpr int border_lane = Phase == 0 ? 7 : 0;
  constexpr int to_border = Phase == 0 ? tile_side : -tile_side;
  const auto& beside = tile.neighbours[Phase];
  const auto* own = tile.phases[Phase].words.data();
  const auto* sideways = beside[across]->phases[Phase].words.data();
  const auto* end = &beside[along]->phases[Phase].words[7 - border_lane];
  const auto* corner = &beside[diagonal]->phases[Phase].words[7 - border_lane];
  SquareRows window;
  for (std::size_t i = 0; i < 4; ++i) {
    const Rows near = with_lane<border_lane>(load_rows(own + 8 * i), same_rows(end[8 * i]));
    const Rows far = with_lane<border_lane>(load_rows(sideways + 8 * i), same_rows(corner[8 * i]));
    window[i] = near | moved_east<to_border>(far);
  }
  return window;
}

template <int Phase>
HWY_INLINE Rows own_cells() {
  constexpr std::uint32_t row = low_bits(tile_side) << first_own_line(Phase);
  alignas(32) static constexpr std::array<std::uint32_t, 8> rows{
      Phase == 0 ? row : 0, row, row, row, row, row, row, Phase == 0 ? 0 : row};
  return load_rows(rows.data());
}

template <int Phase>
HWY_INLINE Changes replace_cells(Square& square, const SquareRows& next) {
  Rows differences = same_rows(0);
  for (std::size_t i = 0; i < 4; ++i) {
    const Rows cells = next[i] & own_cells<Phase>();
    differences = differences | (cells ^ load_rows(&square.words[8 * i]));
    store_rows(cells, &square.words[8 * i]);
  }
  // The shift leaves the four border columns alone in their byte.
  return Changes(nonzero_bytes(moved_east<(Phase == 0 ? tile_border : -tile_border)>(differences)));
}

template <class Logic, int Phase, int Generations>
void visit_in_phase(const Programs& programs, const TileVisit& visit) {
  constexpr int way = Phase == 0 ? 1 : -1;
  // Two generations of Life are a short chain, and gain more from staying in registers.
  constexpr std::size_t size = std::is_same_v<Logic, AnyRule> ? group_size : 1;
  TileCells* const* tiles = visit.tiles.data();
  Changes* changes = visit.changes;
  for (std::size_t left = visit.tiles.size(); left > 0;) {
    const std::size_t count = size == 1 ? 1 : std::min(size, left);
    SquareGroup<Logic, size> group;
    for (std::size_t i = 0; i < count; ++i) group.put(i, window_of<Phase>(*tiles[i]));
    group.template step<way>(programs[visit.parity], count);
    if constexpr (Generations == 2) group.template step<way>(programs[1 - visit.parity], count);
    for (std::size_t i = 0; i < count; ++i) {
      SquareRows next = group.get(i);
      if constexpr (Generations == 1) drift<way>(next);
      changes[i] = replace_cells<1 - Phase>(tiles[i]->phases[1 - Phase], next);
    }
    tiles += count;
    changes += count;
    left -= count;
  }
}

template <class Logic>
void visit_tiles(const Programs& programs, const TileVisit& visit) {
  constexpr std::array variants{visit_in_phase<Logic, 0, 1>, visit_in_phase<Logic, 0, 2>,
                                visit_in_phase<Logic, 1, 1>, visit_in_phase<Logic, 1, 2>};
  variants[2 * visit.phase + visit.generations - 1](programs, visit);
}

template <class Logic>
void preview_tile(const Programs& programs, const TileCells& tile, int phase, int parity,
                  Square& next) {
  TileCells copy = tile;
  TileCells* const only = &copy;
  Changes unused;
  visit_tiles<Logic>(programs, {{&only, 1}, phase, 1, parity, &unused});
  next = copy.phases[1 - phase];
}
