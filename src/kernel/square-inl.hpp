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

/// Up to `group_size` runs of six rows, each `step` rows after the last, give four rows each.
struct StripRuns {
  const Rows* rows;
  std::size_t step;
  Rows* out;
  std::size_t count;
};

/// For a program without code that shifts its own rows.
template <int Drift>
HWY_NOINLINE void step_by_shifted_rows(const Program& program, const StripRuns& strips) {
  constexpr std::size_t six = strip_row_inputs;
  std::array<Rows, group_size * 3 * six> shifted;
  for (std::size_t strip = 0; strip < strips.count; ++strip) {
    for (std::size_t row = 0; row < six; ++row) {
      const auto cells = west_centre_east<Drift>(strips.rows[strip * strips.step + row]);
      for (std::size_t i = 0; i < 3; ++i) shifted[(strip * 3 + i) * six + row] = cells[i];
    }
  }
  run_strips<Rows>(program, {&shifted[0], &shifted[six], &shifted[2 * six]}, strips.out,
                   strips.count, 3 * six);
}

/// For code whose vectors hold two strips. An odd one out is paired with itself.
HWY_NOINLINE inline void step_in_pairs(StripFunction code, const StripRuns& strips) {
  using Pair = std::array<Rows, 2>;
  alignas(64) std::array<std::array<Pair, strip_row_inputs>, group_size / 2> sixes;
  alignas(64) std::array<std::array<Pair, strip_outputs>, group_size / 2> next;
  const std::size_t pairs = (strips.count + 1) / 2;
  for (std::size_t i = 0; i < 2 * pairs; ++i) {
    const Rows* const six = strips.rows + std::min(i, strips.count - 1) * strips.step;
    for (std::size_t row = 0; row < strip_row_inputs; ++row) sixes[i / 2][row][i % 2] = six[row];
  }
  code(sixes.data(), nullptr, nullptr, next.data(), pairs, sizeof sixes[0]);
  Rows* out = strips.out;
  for (std::size_t i = 0; i < strips.count; ++i) {
    for (const Pair& row : next[i / 2]) *out++ = row[i % 2];
  }
}

template <int Drift>
HWY_INLINE void step_strips(const Program& program, const StripRuns& strips) {
  const StripFunction code = program.machine_code(Drift);
  if (code == nullptr) return step_by_shifted_rows<Drift>(program, strips);
  if (HWY_TARGET == HWY_AVX3 && program.squares() == 2) return step_in_pairs(code, strips);
  code(strips.rows, nullptr, nullptr, strips.out, strips.count, strips.step * sizeof(Rows));
}

template <class Logic, int Drift, std::size_t Size>
HWY_INLINE void step_group(const Program* program, std::array<SquareRows, Size>& group,
                           std::size_t count) {
  if constexpr (std::is_same_v<Logic, AnyRule>) {
    static_assert(Size <= group_size);
    std::array<std::array<Rows, strip_row_inputs>, Size> sixes;
    for (std::size_t i = 0; i < count; ++i) sixes[i] = six_from<Drift>(group[i]);
    step_strips<Drift>(*program, {sixes[0].data(), strip_row_inputs, group[0].data(), count});
  } else {
    for (std::size_t i = 0; i < count; ++i) step_by_life<Logic, Drift>(group[i]);
  }
}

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
    std::array<SquareRows, size> group;
    for (std::size_t i = 0; i < count; ++i) group[i] = window_of<Phase>(*tiles[i]);
    step_group<Logic, way>(programs[visit.parity], group, count);
    if constexpr (Generations == 2)
      step_group<Logic, way>(programs[1 - visit.parity], group, count);
    for (std::size_t i = 0; i < count; ++i) {
      if constexpr (Generations == 1) drift<way>(group[i]);
      changes[i] = replace_cells<1 - Phase>(tiles[i]->phases[1 - Phase], group[i]);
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
