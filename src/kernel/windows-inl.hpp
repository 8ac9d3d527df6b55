// Steps the windows of the soup search; windows.hpp has the layout.

HWY_INLINE Rows load_bands(const std::uint32_t* words) {
  SWARLIFE_FOR_PARTS(hn::LoadU(RowTag(), words + std::ptrdiff_t{i} * row_lanes));
}

HWY_INLINE void store_bands(const Rows& rows, std::uint32_t* words) {
  for (int i = 0; i < row_parts; ++i) {
    hn::StoreU(rows.part[i], RowTag(), words + std::ptrdiff_t{i} * row_lanes);
  }
}

/// A bit for each lane that is not zero.
HWY_INLINE std::uint32_t nonzero_lanes(const Rows& rows) {
  std::uint32_t zero = 0;
  for (int i = 0; i < row_parts; ++i) {
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(RowTag(), hn::Eq(rows.part[i], hn::Zero(RowTag())), mask.data());
    zero |= std::uint32_t{mask[0]} << (row_lanes * i);
  }
  return zero ^ 0xff;
}

/// Covers the due bands with windows, and returns how many. A word that needs another window goes
/// to the back of the queue. That spares a branch, and parts windows that share a band in memory.
HWY_INLINE std::size_t place_windows(Strips& strips, int phase) {
  std::uint64_t* const bits = strips.due[phase].bits;
  std::uint64_t* const touched = strips.touched;
  std::uint32_t* const queue = strips.due[phase].words;
  std::uint32_t* const windows = strips.windows;
  std::size_t end = std::exchange(strips.due[phase].count, 0);
  for (std::size_t i = 0; i < end; ++i) {
    const std::uint32_t word = queue[i];
    const std::uint64_t due = bits[word];
    const int first = __builtin_ctzll(due);
    const std::uint64_t left = due & (~low_bits(window_bands) << first);
    touched[word] |= due;
    windows[i] = 64 * word + first;
    bits[word] = left;
    queue[end] = word;
    end += left != 0 ? 1 : 0;
  }
  return end;
}

HWY_INLINE void make_due(DueBands& due, std::size_t word, std::uint64_t bands) {
  const std::uint64_t before = due.bits[word];
  due.bits[word] = before | bands;
  due.words[due.count] = static_cast<std::uint32_t>(word);
  due.count += static_cast<std::size_t>((before == 0) & (bands != 0));
}

template <int Phase>
constexpr int way_from = Phase == 0 ? 1 : -1;

/// A change in band b makes b - 1 and b due: here, and if it is at the border, in the next strip.
template <int Phase>
HWY_INLINE void follow_changes(Strips& strips, std::size_t count) {
  DueBands due = strips.due[1 - Phase];
  const std::size_t next_strip = way_from<Phase> * strips.strip_words;
  const std::uint32_t* const windows = strips.windows;
  const std::uint32_t* const changes = strips.changes;
  for (std::size_t i = 0; i < count; ++i) {
    // From the first band that the visit wrote, less one.
    const std::uint32_t lanes = changes[i] | (Phase == 0 ? changes[i] >> 1 : changes[i] << 1);
    const std::uint64_t own = lanes & 0xff;
    const std::uint64_t next = lanes >> 8;
    const std::size_t word = (windows[i] - Phase) / 64;
    const std::size_t bit = (windows[i] - Phase) % 64;
    make_due(due, word, own << bit);
    make_due(due, word + next_strip, next << bit);
    if (HWY_UNLIKELY(bit > 56)) {
      make_due(due, word + 1, own >> (64 - bit));
      make_due(due, word + 1 + next_strip, next >> (64 - bit));
    }
  }
  strips.due[1 - Phase].count = due.count;
}

/// The cells of a step from `Phase` to the other.
template <int Phase>
class WindowCells {
 public:
  static constexpr int way = way_from<Phase>;

  HWY_INLINE explicit WindowCells(const Strips& strips)
      : from_(strips.plane(Phase, 0)),
        beside_(from_ + way * static_cast<std::ptrdiff_t>(64 * strips.strip_words)),
        to_(strips.plane(1 - Phase, 0)),
        plane_size_(strips.plane_size) {}

  [[nodiscard]] HWY_INLINE SquareRows read(std::size_t band) const {
    SquareRows window;
    for (std::size_t i = 0; i < band_rows; ++i, band += plane_size_) {
      window[i] =
          load_bands(from_ + band) | moved_east<way * strip_width>(load_bands(beside_ + band));
    }
    return window;
  }

  /// Returns a bit for each band that changed, and above those, for each that did at the border.
  [[nodiscard]] HWY_INLINE std::uint32_t write(std::size_t band, const SquareRows& cells) const {
    Rows changes = same_rows(0);
    for (std::size_t i = 0; i < band_rows; ++i, band += plane_size_) {
      const Rows before = load_bands(to_ + band);
      const Rows change = (cells[i] ^ before) & own_cells<1 - Phase>();
      store_bands(before ^ change, to_ + band);
      changes = changes | change;
    }
    return nonzero_lanes(changes) | nonzero_lanes(moved_east<-way * strip_width>(changes)) << 8;
  }

 private:
  const std::uint32_t* from_;
  const std::uint32_t* beside_;
  std::uint32_t* to_;
  std::size_t plane_size_;
};

template <class Logic, int Phase>
HWY_NOINLINE void visit_windows(const Programs& programs, const Strips& strips, std::size_t total) {
  constexpr int way = way_from<Phase>;
  constexpr bool is_life = !std::is_same_v<Logic, AnyRule>;
  const std::uint32_t* const windows = strips.windows;
  std::uint32_t* const changes = strips.changes;
  const WindowCells<Phase> cells(strips);
  // A generation at a time: the processor overlaps short chains of gates better than long ones.
  std::array<SquareRows, is_life ? 32 : group_size> group;
  for (std::size_t done = 0; done < total; done += group.size()) {
    const std::size_t count = std::min(group.size(), total - done);
    for (std::size_t i = 0; i < count; ++i) {
      SquareRows window = cells.read(windows[done + i]);
      if constexpr (is_life) step_by_life<Logic, way>(window);
      for (std::size_t row = 0; row < band_rows; ++row) group[i][row] = window[row];
    }
    if constexpr (!is_life) {
      for (const Program* program : programs) step_group<Logic, way>(program, group, count);
    }
    for (std::size_t i = 0; i < count; ++i) {
      SquareRows window = group[i];
      if constexpr (is_life) step_by_life<Logic, way>(window);
      changes[done + i] = cells.write(windows[done + i], window);
    }
  }
}

/// The cells of a window under Generations.
struct FadingCells {
  static constexpr int most_age_bits = 8;

  SquareRows occupied;
  std::array<SquareRows, most_age_bits> ages;

  [[nodiscard]] HWY_INLINE SquareRows alive(int age_bits) const {
    SquareRows cells = occupied;
    for (int bit = 0; bit < age_bits; ++bit) {
      for (std::size_t i = 0; i < band_rows; ++i) cells[i] = but_not(cells[i], ages[bit][i]);
    }
    return cells;
  }

  /// `stepped` is what the rule's table makes of the live cells. It becomes the next live cells.
  template <int Drift>
  HWY_INLINE void follow(SquareRows& stepped, int age_bits, int last_age) {
    drift<Drift>(occupied);
    for (int bit = 0; bit < age_bits; ++bit) drift<Drift>(ages[bit]);
    for (std::size_t i = 0; i < band_rows; ++i) {
      Rows oldest = occupied[i];
      for (int bit = 0; bit < age_bits; ++bit) {
        stepped[i] = but_not(stepped[i], ages[bit][i]);
        if ((last_age >> bit & 1) != 0) oldest = oldest & ages[bit][i];
      }
      const Rows ageing = but_not(occupied[i], stepped[i] | oldest);
      Rows carry = ageing;
      for (int bit = 0; bit < age_bits; ++bit) {
        const Rows age = ages[bit][i];
        ages[bit][i] = (age ^ carry) & ageing;
        carry = carry & age;
      }
      occupied[i] = stepped[i] | ageing;
    }
  }
};

/// As visit_windows(). With three states, the commonest case, the loops over the ages unroll.
template <class Logic, int Phase, bool HasThreeStates>
HWY_NOINLINE void visit_fading_windows(const Programs& programs, const Strips& strips,
                                       std::size_t total) {
  const int last_age = HasThreeStates ? 1 : strips.last_age;
  const int age_bits = HasThreeStates ? 1 : strips.layers() - 1;
  const std::size_t layer = strips.layer_size();
  const WindowCells<Phase> cells(strips);
  std::array<FadingCells, group_size> group;
  std::array<SquareRows, group_size> alive;
  for (std::size_t done = 0; done < total; done += group_size) {
    const std::size_t count = std::min(group_size, total - done);
    const std::uint32_t* const windows = strips.windows + done;
    for (std::size_t i = 0; i < count; ++i) {
      group[i].occupied = cells.read(windows[i]);
      for (int bit = 0; bit < age_bits; ++bit)
        group[i].ages[bit] = cells.read(windows[i] + (bit + 1) * layer);
      alive[i] = group[i].alive(age_bits);
    }
    for (const Program* program : programs) {
      step_group<Logic, way_from<Phase>>(program, alive, count);
      for (std::size_t i = 0; i < count; ++i)
        group[i].template follow<way_from<Phase>>(alive[i], age_bits, last_age);
    }
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t changes = cells.write(windows[i], group[i].occupied);
      for (int bit = 0; bit < age_bits; ++bit)
        changes |= cells.write(windows[i] + (bit + 1) * layer, group[i].ages[bit]);
      strips.changes[done + i] = changes;
    }
  }
}

template <class Logic, int Phase>
HWY_NOINLINE std::size_t step_windows(const Programs& programs, Strips& strips) {
  const std::size_t total = place_windows(strips, Phase);
  if (total == 0) return 0;
  if (strips.last_age == 0) {
    visit_windows<Logic, Phase>(programs, strips, total);
  } else if (strips.last_age == 1) {
    visit_fading_windows<Logic, Phase, true>(programs, strips, total);
  } else {
    visit_fading_windows<Logic, Phase, false>(programs, strips, total);
  }
  follow_changes<Phase>(strips, total);
  return total;
}

template <class Logic>
std::int64_t advance(const Programs& programs, Strips& strips, int rounds) {
  std::size_t visits = 0;
  for (int round = 0; round < rounds; ++round) {
    visits += step_windows<Logic, 0>(programs, strips);
    visits += step_windows<Logic, 1>(programs, strips);
  }
  return static_cast<std::int64_t>(visits);
}

/// A window of phase 0 with two columns of each neighbour.
HWY_INLINE SquareRows centred_window(const Strips& strips, std::size_t band) {
  const std::size_t strip = 64 * strips.strip_words;
  SquareRows window;
  for (int i = 0; i < band_rows; ++i) {
    const std::uint32_t* own = strips.plane(0, i) + band;
    window[i] = moved_east<2 - strip_width>(load_bands(own - strip)) |
                moved_east<2>(load_bands(own)) |
                moved_east<2 + strip_width>(load_bands(own + strip));
  }
  return window;
}

template <class Logic>
void glance(const Programs& programs, const Strips& strips, std::size_t band, Glance& seen) {
  const SquareRows even = centred_window(strips, band);
  seen.used_words = 0;
  seen.unsteady_words = 0;
  if (nonzero_lanes(even[0] | even[1] | even[2] | even[3]) == 0) return;
  std::array<SquareRows, 1> later{even};
  step_group<Logic, 1>(programs[0], later, 1);
  SquareRows odd = later[0];
  drift<-1>(odd);
  SquareRows changes;
  if (strips.last_age == 0) {
    step_group<Logic, -1>(programs[1], later, 1);
    for (std::size_t i = 0; i < band_rows; ++i) changes[i] = even[i] ^ later[0][i];
  } else {
    for (std::size_t i = 0; i < band_rows; ++i) changes[i] = even[i] ^ odd[i];
    odd = even;
    for (int layer = 1; layer < strips.layers(); ++layer) {
      const SquareRows dying = centred_window(strips, band + layer * strips.layer_size());
      for (std::size_t i = 0; i < band_rows; ++i) changes[i] = changes[i] | dying[i];
    }
  }
  const Rows own = same_rows(low_bits(strip_width));
  for (std::size_t i = 0; i < band_rows; ++i) {
    const Rows now = moved_east<-2>(even[i]) & own;
    const Rows next = moved_east<-2>(odd[i]) & own;
    const Rows unsteady = moved_east<-2>(changes[i]) & own;
    store_rows(now, &seen.even.words[8 * i]);
    store_rows(next, &seen.odd.words[8 * i]);
    store_rows(unsteady, &seen.unsteady.words[8 * i]);
    seen.used_words |= nonzero_lanes(now | next) << (8 * i);
    seen.unsteady_words |= nonzero_lanes(unsteady) << (8 * i);
  }
  constexpr std::uint32_t rows_2_to_29 = 0x7f7ffefe;
  seen.used_words &= rows_2_to_29;
  seen.unsteady_words &= rows_2_to_29;
}
