// Larger than Life by running sums, in lanes as narrow as the counts allow.

template <class T>
struct Counting {
  using Tag = hn::CappedTag<T, 32 / sizeof(T)>;
  using Counts = hn::Vec<Tag>;
  using CellTag = hn::Rebind<std::uint8_t, Tag>;
  using SignedCellTag = hn::Rebind<std::int8_t, Tag>;
  static constexpr std::ptrdiff_t lanes = hn::MaxLanes(Tag());

  static HWY_INLINE Counts all(std::int64_t value) { return hn::Set(Tag(), static_cast<T>(value)); }

  // On unsigned lanes, because scalar ones must not overflow.
  static HWY_INLINE auto bits_of(Counts counts) {
    return hn::BitCast(hn::RebindToUnsigned<Tag>(), counts);
  }
  static HWY_INLINE Counts plus(Counts a, Counts b) {
    return hn::BitCast(Tag(), bits_of(a) + bits_of(b));
  }
  static HWY_INLINE Counts minus(Counts a, Counts b) {
    return hn::BitCast(Tag(), bits_of(a) - bits_of(b));
  }

  template <class Small>
  static HWY_INLINE Counts widened(Small bytes) {
    if constexpr (sizeof(T) == 1) {
      return hn::BitCast(Tag(), bytes);
    } else {
      return hn::PromoteTo(Tag(), bytes);
    }
  }

  /// Bytes of 255 for cells in state 1, and of 0 for the rest.
  static HWY_INLINE auto live_at(const std::uint8_t* cells) {
    return hn::VecFromMask(CellTag(), hn::Eq(hn::LoadU(CellTag(), cells), hn::Set(CellTag(), 1)));
  }

  template <class Small>
  static HWY_INLINE Counts widened_signed(Small bytes) {
    return widened(hn::BitCast(SignedCellTag(), bytes));
  }

  /// Each lane plus all before it plus `carry`, which moves on to the total. Lanes 1 1 1 1 become
  /// 1 2 2 2 and then 1 2 3 4: each step adds what lies twice as far back.
  static HWY_INLINE Counts running_sum(Counts sums, Counts& carry) {
    Counts total = sums;
#if HWY_TARGET != HWY_SCALAR
    if constexpr (sizeof(T) == 1) sums = plus(sums, hn::ShiftLeftBytes<1>(Tag(), sums));
    if constexpr (sizeof(T) <= 2) sums = plus(sums, hn::ShiftLeftBytes<2>(Tag(), sums));
    sums = plus(sums, hn::ShiftLeftBytes<4>(Tag(), sums));
    sums = plus(sums, hn::ShiftLeftBytes<8>(Tag(), sums));
    total = hn::TableLookupBytes(sums, all(0x0f0e0d0c >> (32 - 8 * sizeof(T))));  // The last lane.
    if constexpr (lanes * sizeof(T) == 32) {
      sums = plus(sums, hn::ConcatLowerLower(Tag(), total, hn::Zero(Tag())));
      total = plus(total, hn::ConcatLowerUpper(Tag(), total, total));
    }
#endif
    sums = plus(sums, carry);
    carry = plus(carry, total);
    return sums;
  }

  /// A CountTest in lanes. Moving a span to start at the lowest number leaves one comparison.
  struct Test {
    Counts dead_shift, live_shift, dead_end, live_end;

    static HWY_INLINE Test of(const CountTest& test) {
      constexpr std::int64_t lowest = -(std::int64_t{1} << std::numeric_limits<T>::digits);
      return {all(lowest - test.least[0]), all(lowest - test.least[1]),
              all(lowest + test.length[0]), all(lowest + test.length[1])};
    }

    [[nodiscard]] HWY_INLINE hn::Mask<Tag> holds(Counts counts, hn::Mask<Tag> dead) const {
      return hn::Lt(plus(counts, hn::IfThenElse(dead, dead_shift, live_shift)),
                    hn::IfThenElse(dead, dead_end, live_end));
    }
  };

  /// Turns counts into next states. A plain rule has two states and one test.
  template <bool Plain>
  struct Judge {
    Test first;
    std::span<const CountTest> others;
    int states;

    static HWY_INLINE Judge of(const CountPlan& plan) {
      return {Test::of(plan.tests[0]), std::span(plan.tests).subspan(1), plan.states};
    }

    HWY_INLINE void decide(Counts counts, const std::uint8_t* cells, std::uint8_t* next) const {
      const Counts state = widened(hn::LoadU(CellTag(), cells));
      const auto dead = hn::Eq(state, hn::Zero(Tag()));
      auto lives = first.holds(counts, dead);
      Counts result = hn::IfThenElseZero(lives, all(1));
      if constexpr (!Plain) {
        for (const CountTest& test : others)
          lives = hn::Or(lives, Test::of(test).holds(counts, dead));
        const Counts older = plus(state, all(1));
        result =
            hn::IfThenElse(hn::And(lives, hn::Or(dead, hn::Eq(state, all(1)))), all(1),
                           hn::IfThenZeroElse(hn::Or(dead, hn::Eq(older, all(states))), older));
      }
      if constexpr (sizeof(T) == 1) {
        hn::StoreU(hn::BitCast(CellTag(), result), CellTag(), next);
      } else {
        hn::StoreU(hn::DemoteTo(CellTag(), result), CellTag(), next);
      }
    }
  };

  /// The square keeps a sum for each column, which gains a row and loses one as it moves down. A
  /// count is the difference of two running sums of those. The running sums are made a row ahead,
  /// since a load that straddles two fresh stores stalls.
  template <bool Plain>
  static void count_box(const CountPlan& plan, const Patch patch, T* scratch) {
    const std::ptrdiff_t range = plan.range;
    const std::ptrdiff_t span = patch.width + 2 * range;
    const std::ptrdiff_t pitch = plan.table_pitch(patch.width);
    T* const columns = scratch;
    T* ready = scratch + pitch + lanes;
    T* ahead = ready + pitch;
    ready[-1] = ahead[-1] = 0;
    // The sums count x and y from the corner of all that is in range.
    const std::uint8_t* const corner = patch.cells - range * patch.pitch - range;
    const CellBox used = is_empty(patch.occupied) ? CellBox{0, 0, span, patch.height + 2 * range}
                                                  : translated(patch.occupied, range, range);
    const std::ptrdiff_t first = used.x / lanes * lanes;
    const std::ptrdiff_t end = end_x(used);
    std::ptrdiff_t x = 0;
    for (; x < first; x += lanes) {
      hn::StoreU(all(0), Tag(), ready + x);
      hn::StoreU(all(0), Tag(), ahead + x);
    }
    Counts carry = all(0);
    for (const auto rows = std::min<std::ptrdiff_t>(end_y(used), 2 * range + 1); x < end;
         x += lanes) {
      Counts sums = all(0);
      for (std::ptrdiff_t y = used.y; y < rows; ++y) {
        sums = minus(sums, widened_signed(live_at(corner + y * patch.pitch + x)));
      }
      hn::StoreU(sums, Tag(), columns + x);
      hn::StoreU(running_sum(sums, carry), Tag(), ready + x);
    }
    for (; x < span; x += lanes) hn::StoreU(carry, Tag(), ready + x);
    const auto judge = Judge<Plain>::of(plan);
    for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
      const std::uint8_t* const leaving = corner + y * patch.pitch;
      // The last row has none ahead, and what it makes goes unused.
      const std::uint8_t* const entering =
          y + 1 < patch.height ? leaving + (2 * range + 1) * patch.pitch : leaving;
      for (carry = all(0), x = first; x < end; x += lanes) {
        const Counts sums = plus(hn::LoadU(Tag(), columns + x),
                                 widened_signed(live_at(leaving + x) - live_at(entering + x)));
        hn::StoreU(sums, Tag(), columns + x);
        hn::StoreU(running_sum(sums, carry), Tag(), ahead + x);
      }
      for (; x < span; x += lanes) hn::StoreU(carry, Tag(), ahead + x);
      for (x = 0; x < patch.width; x += lanes) {
        judge.decide(
            minus(hn::LoadU(Tag(), ready + x + 2 * range), hn::LoadU(Tag(), ready + x - 1)),
            patch.cells + y * patch.pitch + x, patch.next + y * patch.next_pitch + x);
      }
      std::swap(ready, ahead);
    }
  }

  /// The table is one long row, so sums run on round its edges. What they carry round cancels in
  /// the taps, as all that lies outside a neighbourhood does.
  static void fill_table(const CountPlan& plan, const Patch patch, T* table) {
    const std::ptrdiff_t range = plan.range;
    const std::ptrdiff_t span = patch.width + 2 * range;
    const std::ptrdiff_t pitch = plan.table_pitch(patch.width);
    Counts carry = all(0);
    for (std::ptrdiff_t y = 0; y < patch.height + 2 * range; ++y) {
      const std::uint8_t* const cells = patch.cells + (y - range) * patch.pitch - range;
      T* const row = table + y * pitch;
      std::ptrdiff_t x = 0;
      if (plan.state_weights.empty()) {
        for (; x < span; x += lanes) {
          hn::StoreU(minus(all(0), widened_signed(live_at(cells + x))), Tag(), row + x);
        }
      }
      for (const std::uint8_t* weights = plan.state_weights.data(); x < span; ++x) {
        row[x] = static_cast<T>(weights[cells[x]]);
      }
      for (x = 0; plan.sums_along_rows && x < pitch; x += lanes) {
        hn::StoreU(running_sum(hn::LoadU(Tag(), row + x), carry), Tag(), row + x);
      }
    }
    T* const end = table + (patch.height + 2 * range) * pitch;
    for (const Cell step : plan.sums_down) {
      const std::ptrdiff_t back = step.y * pitch + step.x;
      for (T* at = table; at < end; at += lanes) {
        hn::StoreU(plus(hn::LoadU(Tag(), at), hn::LoadU(Tag(), at - back)), Tag(), at);
      }
    }
  }

  static void count_taps(const CountPlan& plan, const Patch patch, std::byte* scratch) {
    const std::ptrdiff_t pitch = plan.table_pitch(patch.width);
    T* const table = reinterpret_cast<T*>(scratch) + CountPlan::guard_rows * pitch;
    std::memset(scratch, 0, CountPlan::guard_rows * pitch * sizeof(T));
    fill_table(plan, patch, table);
    auto* const offsets =
        reinterpret_cast<std::int32_t*>(table + (patch.height + 2 * plan.range + 1) * pitch);
    const std::span<const Tap> taps = plan.taps;
    std::size_t added = 0;
    std::size_t unweighted = 0;
    for (std::size_t i = 0; i < taps.size(); ++i) {
      offsets[i] = static_cast<std::int32_t>(taps[i].dy * pitch + taps[i].dx);
      added += taps[i].weight == 1 ? 1 : 0;
      unweighted += std::abs(taps[i].weight) == 1 ? 1 : 0;
    }
    const auto judge = Judge<false>::of(plan);
    for (std::ptrdiff_t y = 0; y < patch.height; ++y) {
      // Two vectors at a time share the cost of going through the taps.
      for (std::ptrdiff_t x = 0; x < patch.width; x += 2 * lanes) {
        const T* const centre = table + (y + plan.range) * pitch + x + plan.range;
        Counts left = all(0);
        Counts right = all(0);
        std::size_t i = 0;
        for (; i < added; ++i) {
          left = plus(left, hn::LoadU(Tag(), centre + offsets[i]));
          right = plus(right, hn::LoadU(Tag(), centre + offsets[i] + lanes));
        }
        for (; i < unweighted; ++i) {
          left = minus(left, hn::LoadU(Tag(), centre + offsets[i]));
          right = minus(right, hn::LoadU(Tag(), centre + offsets[i] + lanes));
        }
        for (; i < taps.size(); ++i) {
          left = plus(left, times(hn::LoadU(Tag(), centre + offsets[i]), taps[i].weight));
          right = plus(right, times(hn::LoadU(Tag(), centre + offsets[i] + lanes), taps[i].weight));
        }
        const std::uint8_t* const cells = patch.cells + y * patch.pitch + x;
        std::uint8_t* const next = patch.next + y * patch.next_pitch + x;
        judge.decide(left, cells, next);
        if (x + lanes < patch.width) judge.decide(right, cells + lanes, next + lanes);
      }
    }
  }

  static HWY_INLINE Counts times(Counts counts, [[maybe_unused]] int weight) {
    if constexpr (sizeof(T) == 1) {
      return counts;  // There is no such instruction, and so no such plan.
    } else {
      return hn::BitCast(Tag(), bits_of(counts) * bits_of(all(weight)));
    }
  }

  static void count(const CountPlan& plan, const Patch& patch, std::byte* scratch) {
    if (!plan.is_box) return count_taps(plan, patch, scratch);
    if (plan.states == 2 && plan.tests.size() == 1) {
      return count_box<true>(plan, patch, reinterpret_cast<T*>(scratch));
    }
    count_box<false>(plan, patch, reinterpret_cast<T*>(scratch));
  }
};

inline void count_neighbours(const CountPlan& plan, const Patch& patch, std::byte* scratch) {
  if (plan.bytes == 1) return Counting<std::int8_t>::count(plan, patch, scratch);
  if (plan.bytes == 2) return Counting<std::int16_t>::count(plan, patch, scratch);
  Counting<std::int32_t>::count(plan, patch, scratch);
}
