// Steps the centres of the hash engine's smallest squares. Part of instruction_set.cpp.
//
// Each generation spoils a frame of one cell, so eight of them need only 30, 28, ... 16 of the 32
// rows. With a square to each lane, a vector is one row of eight squares, and the rest are skipped:
// 23 vectors for a square rather than 32, and no shuffles. The few squares that are left over keep
// four vectors each to themselves.

constexpr int centre_margin = (square_side - block_side) / 2;

/// Rows 4i and 4i+1, then 4i+2 and 4i+3, of two blocks one above the other, in lane i.
HWY_INLINE Two<Rows> row_pairs(const Block& upper, const Block& lower) {
  Two<Rows> pairs;
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 8; ++i) {
    const std::uint16_t* rows = &(i < 4 ? upper : lower)[i % 4 * 4];
    pairs.first.part[i] = hn::Set(RowTag(), rows[0] | std::uint32_t{rows[1]} << 16);
    pairs.second.part[i] = hn::Set(RowTag(), rows[2] | std::uint32_t{rows[3]} << 16);
  }
#else
  const hn::Repartition<std::uint16_t, RowTag> halves;
  for (int i = 0; i < row_parts; ++i) {
    const std::uint16_t* low = (i == 0 ? upper : lower).data();
    const std::uint16_t* high = row_parts == 1 ? lower.data() : low + block_side / 2;
    const RowPart first = hn::BitCast(RowTag(), hn::LoadU(halves, low));
    const RowPart second = hn::BitCast(RowTag(), hn::LoadU(halves, high));
    pairs.first.part[i] = hn::ConcatEven(RowTag(), second, first);
    pairs.second.part[i] = hn::ConcatOdd(RowTag(), second, first);
  }
#endif
  return pairs;
}

HWY_INLINE SquareRows square_of_blocks(const std::array<const Block*, 4>& blocks) {
  const Two<Rows> west = row_pairs(*blocks[0], *blocks[2]);
  const Two<Rows> east = row_pairs(*blocks[1], *blocks[3]);
  const Rows low = same_rows(0xffff);
  return {(west.first & low) | moved_east<16>(east.first),
          moved_east<-16>(west.first) | but_not(east.first, low),
          (west.second & low) | moved_east<16>(east.second),
          moved_east<-16>(west.second) | but_not(east.second, low)};
}

HWY_INLINE void store_north_west_block(const SquareRows& square, Block& block) {
  const Rows low = same_rows(0xffff);
  const Rows first = (square[0] & low) | moved_east<16>(square[1]);
  const Rows second = (square[2] & low) | moved_east<16>(square[3]);
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 4; ++i) {
    const std::array pairs{hn::GetLane(first.part[i]), hn::GetLane(second.part[i])};
    std::memcpy(&block[4 * i], pairs.data(), sizeof pairs);
  }
#else
  const hn::Full128<std::uint32_t> four;
  const hn::Full128<std::uint16_t> eight;
#if HWY_MAX_BYTES == 16
  const auto a = first.part[0];
  const auto b = second.part[0];
#else
  const auto a = hn::LowerHalf(first.part[0]);
  const auto b = hn::LowerHalf(second.part[0]);
#endif
  hn::StoreU(hn::BitCast(eight, hn::InterleaveLower(four, a, b)), eight, block.data());
  hn::StoreU(hn::BitCast(eight, hn::InterleaveUpper(four, a, b)), eight, &block[block_side / 2]);
#endif
}

// After eight drifts the centre of a square lies in its north-west corner.
template <class Logic>
HWY_INLINE void step_one_by_one(const Programs& programs, std::span<CentreJob> jobs,
                                int generations, int parity) {
  SquareGroup<Logic, group_size> group;
  for (std::size_t i = 0; i < jobs.size(); ++i) group.put(i, square_of_blocks(jobs[i].blocks));
  for (int done = 0; done < generations; ++done) {
    group.template step<-1>(programs[(parity + done) % 2], jobs.size());
  }
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    SquareRows square = group.get(i);
    for (int done = generations; done < centre_margin; ++done) drift<-1>(square);
    store_north_west_block(square, jobs[i].centre);
  }
}

/// A word of a block is two rows, so four words are eight rows.
constexpr int rows_in_fours = 8;

/// One row of as many squares as go through a generation together.
template <class Logic>
using RowInLanes = std::array<Rows, std::is_same_v<Logic, AnyRule> ? abreast : 1>;

/// Lanes beyond the jobs repeat the last.
template <class Row>
HWY_INLINE void load_in_lanes(std::span<const CentreJob> jobs, Row* rows, std::size_t side) {
  const RowPart low = hn::Set(RowTag(), 0xffff);
  for (int part = 0; part < row_parts; ++part) {
    std::array<const CentreJob*, row_lanes> lanes{};
    for (int lane = 0; lane < row_lanes; ++lane)
      lanes[lane] = &jobs[std::min<std::size_t>(part * row_lanes + lane, jobs.size() - 1)];
    for (int y = 0; y < square_side; y += rows_in_fours) {
      const auto pairs_of = [&](int column) {
        return [&, block = y / block_side * 2 + column](int lane) {
          return &(*lanes[lane]->blocks[block])[y % block_side];
        };
      };
      const Fours west = transposed(load_fours(pairs_of(0)));
      const Fours east = transposed(load_fours(pairs_of(1)));
      for (int i = 0; i < 4; ++i) {
        rows[y + 2 * i][side].part[part] = (west[i] & low) | hn::ShiftLeft<block_side>(east[i]);
        rows[y + 2 * i + 1][side].part[part] =
            hn::ShiftRight<block_side>(west[i]) | but_not(east[i], low);
      }
    }
  }
}

/// The centres start at `column`.
template <class Row>
HWY_INLINE void store_from_lanes(const Row* rows, std::size_t side, int column,
                                 std::span<CentreJob> jobs) {
  const RowPart low = hn::Set(RowTag(), 0xffff);
  for (int part = 0; part < row_parts; ++part) {
    for (int y = 0; y < block_side; y += rows_in_fours) {
      Fours pairs;
      for (int i = 0; i < 4; ++i) {
        pairs[i] =
            (hn::ShiftRightSame(rows[y + 2 * i][side].part[part], column) & low) |
            but_not(hn::ShiftLeftSame(rows[y + 2 * i + 1][side].part[part], block_side - column),
                    low);
      }
      store_fours(transposed(pairs), [&](int lane) {
        return &jobs[std::min<std::size_t>(part * row_lanes + lane, jobs.size() - 1)].centre[y];
      });
    }
  }
}

/// An even number of rows, from two more. They drift west.
template <class Logic>
HWY_INLINE void step_rows(const Program* program, const RowInLanes<Logic>* rows, int count,
                          RowInLanes<Logic>* out) {
  if constexpr (std::is_same_v<Logic, AnyRule>) {
    const auto strips = static_cast<std::size_t>(count + 2) / strip_outputs;
    step_strips<-1>(*program, {rows, out, strip_outputs, strips * abreast});
  } else {
    Line<Rows> above = Logic::template line_along<-1>(rows[0][0]);
    Line<Rows> upper = Logic::template line_along<-1>(rows[1][0]);
#pragma GCC unroll 2
    for (int y = 0; y < count; y += 2) {
      const Line<Rows> lower = Logic::template line_along<-1>(rows[y + 2][0]);
      const typename Logic::template Pair<Rows> pair{upper, lower};
      out[y][0] = pair.first(above, upper.centre);
      upper = Logic::template line_along<-1>(rows[y + 3][0]);
      out[y + 1][0] = pair.second(upper, lower.centre);
      above = lower;
    }
  }
}

// Each generation is written one strip above the last, over rows that are no longer read.
template <class Logic>
HWY_INLINE void step_in_lanes(const Programs& programs, std::span<CentreJob> jobs, int generations,
                              int parity) {
  constexpr int room_above = centre_margin * strip_outputs;
  alignas(64) std::array<RowInLanes<Logic>, room_above + square_side + 2> buffer;
  for (std::size_t side = 0; side < buffer[0].size(); ++side) {
    load_in_lanes(jobs.subspan(side * group_size), &buffer[room_above], side);
    buffer[room_above + square_side][side] = buffer.back()[side] = same_rows(0);
  }
  RowInLanes<Logic>* rows = &buffer[room_above + centre_margin - generations];
  for (int done = 0; done < generations; ++done, rows -= strip_outputs) {
    const int count = block_side + 2 * (generations - done - 1);
    step_rows<Logic>(programs[(parity + done) % 2], rows, count, rows - strip_outputs);
  }
  for (std::size_t side = 0; side < buffer[0].size(); ++side)
    store_from_lanes(rows, side, centre_margin - generations, jobs.subspan(side * group_size));
}

template <class Logic>
void step_centres(const Programs& programs, std::span<CentreJob> jobs, int generations,
                  int parity) {
  constexpr std::size_t lanes = group_size * std::tuple_size_v<RowInLanes<Logic>>;
  while (!jobs.empty()) {
    const bool fills_lanes = 4 * jobs.size() >= 3 * lanes;
    const std::span some = jobs.first(std::min(fills_lanes ? lanes : group_size, jobs.size()));
    if (fills_lanes) {
      step_in_lanes<Logic>(programs, some, generations, parity);
    } else {
      step_one_by_one<Logic>(programs, some, generations, parity);
    }
    jobs = jobs.subspan(some.size());
  }
}
