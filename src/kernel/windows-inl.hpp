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

template <int Phase>
constexpr int way_from = Phase == 0 ? 1 : -1;

/// Says which windows a step from `Phase` visits, and makes the next step's bands due. Its work is
/// done between that of the vectors, for which it has processor units to spare.
template <int Phase>
class Agenda {
 public:
  HWY_INLINE explicit Agenda(Strips& strips)
      : strips_(strips),
        due_(strips.due[Phase]),
        next_(strips.due[1 - Phase]),
        touched_(strips.touched),
        next_strip_(way_from<Phase> * strips.strip_words) {}

  [[nodiscard]] HWY_INLINE bool has_more() const { return taken_ < due_.count; }

  /// The first band of a window. A word that needs another window goes to the back of the queue.
  /// That spares a branch, and parts windows that share a band in memory.
  HWY_INLINE std::uint32_t take_window() {
    const std::uint32_t word = due_.words[taken_++];
    const std::uint64_t due = due_.bits[word];
    const int first = __builtin_ctzll(due);
    const std::uint64_t left = due & (~low_bits(window_bands) << first);
    touched_[word] |= due;
    due_.bits[word] = left;
    due_.words[due_.count] = word;
    due_.count += left != 0 ? 1 : 0;
    return 64 * word + first;
  }

  /// A change in band b makes b - 1 and b due: here, and if it is at the border, in the next strip.
  HWY_INLINE void follow(std::uint32_t window, std::uint32_t changes) {
    // From the first band that the visit wrote, less one.
    const std::uint32_t lanes = changes | (Phase == 0 ? changes >> 1 : changes << 1);
    const std::uint64_t own = lanes & 0xff;
    const std::uint64_t next = lanes >> 8;
    const std::size_t word = (window - Phase) / 64;
    const std::size_t bit = (window - Phase) % 64;
    make_due(word, own << bit);
    make_due(word + next_strip_, next << bit);
    if (HWY_UNLIKELY(bit > 56)) {
      make_due(word + 1, own >> (64 - bit));
      make_due(word + 1 + next_strip_, next >> (64 - bit));
    }
  }

  /// Returns the number of visits.
  HWY_INLINE std::size_t finish() {
    strips_.due[Phase].count = 0;
    strips_.due[1 - Phase].count = next_.count;
    return taken_;
  }

 private:
  HWY_INLINE void make_due(std::size_t word, std::uint64_t bands) {
    const std::uint64_t before = next_.bits[word];
    next_.bits[word] = before | bands;
    next_.words[next_.count] = static_cast<std::uint32_t>(word);
    next_.count += static_cast<std::size_t>((before == 0) & (bands != 0));
  }

  Strips& strips_;
  DueBands due_;
  DueBands next_;
  std::uint64_t* touched_;
  std::size_t next_strip_;
  std::size_t taken_ = 0;
};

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
HWY_NOINLINE std::size_t visit_windows(const Programs& programs, Strips& strips) {
  constexpr int way = way_from<Phase>;
  constexpr bool is_life = !std::is_same_v<Logic, AnyRule>;
  Agenda<Phase> agenda(strips);
  const WindowCells<Phase> cells(strips);
  // A generation at a time: the processor overlaps short chains of gates better than long ones. For
  // the same reason the agenda is one window ahead in the first loop, and one behind in the second.
  std::array<std::uint32_t, is_life ? 64 : group_size> windows;
  SquareGroup<Logic, windows.size()> group;
  while (agenda.has_more()) {
    std::size_t count = 0;
    windows[0] = agenda.take_window();
    for (bool has_more = true; has_more; ++count) {
      SquareRows window = cells.read(windows[count]);
      has_more = count + 1 < windows.size() && agenda.has_more();
      if (has_more) windows[count + 1] = agenda.take_window();
      if constexpr (is_life) step_by_life<Logic, way>(window);
      group.put(count, window);
    }
    if constexpr (!is_life) {
      for (const Program* program : programs) group.template step<way>(program, count);
    }
    std::uint32_t written = windows[0];
    std::uint32_t changes = 0;
    for (std::size_t i = 0; i < count; ++i) {
      SquareRows window = group.get(i);
      agenda.follow(written, changes);
      if constexpr (is_life) step_by_life<Logic, way>(window);
      changes = cells.write(written = windows[i], window);
    }
    agenda.follow(written, changes);
  }
  return agenda.finish();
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
HWY_NOINLINE std::size_t visit_fading_windows(const Programs& programs, Strips& strips) {
  const int last_age = HasThreeStates ? 1 : strips.last_age;
  const int age_bits = HasThreeStates ? 1 : strips.layers() - 1;
  const std::size_t layer = strips.layer_size();
  const WindowCells<Phase> cells(strips);
  std::array<FadingCells, group_size> group;
  SquareGroup<Logic, group_size> alive;
  std::array<std::uint32_t, group_size> windows;
  Agenda<Phase> agenda(strips);
  while (agenda.has_more()) {
    std::size_t count = 0;
    while (count < group_size && agenda.has_more()) {
      const std::size_t i = count++;
      windows[i] = agenda.take_window();
      group[i].occupied = cells.read(windows[i]);
      for (int bit = 0; bit < age_bits; ++bit)
        group[i].ages[bit] = cells.read(windows[i] + (bit + 1) * layer);
      alive.put(i, group[i].alive(age_bits));
    }
    for (const Program* program : programs) {
      alive.template step<way_from<Phase>>(program, count);
      for (std::size_t i = 0; i < count; ++i) {
        SquareRows stepped = alive.get(i);
        group[i].template follow<way_from<Phase>>(stepped, age_bits, last_age);
        alive.put(i, stepped);
      }
    }
    for (std::size_t i = 0; i < count; ++i) {
      std::uint32_t changes = cells.write(windows[i], group[i].occupied);
      for (int bit = 0; bit < age_bits; ++bit)
        changes |= cells.write(windows[i] + (bit + 1) * layer, group[i].ages[bit]);
      agenda.follow(windows[i], changes);
    }
  }
  return agenda.finish();
}

template <class Logic, int Phase>
HWY_INLINE std::size_t step_windows(const Programs& programs, Strips& strips) {
  if (strips.last_age == 0) return visit_windows<Logic, Phase>(programs, strips);
  return strips.last_age == 1 ? visit_fading_windows<Logic, Phase, true>(programs, strips)
                              : visit_fading_windows<Logic, Phase, false>(programs, strips);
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
  SquareGroup<Logic, 1> later;
  later.put(0, even);
  later.template step<1>(programs[0], 1);
  SquareRows odd = later.get(0);
  drift<-1>(odd);
  SquareRows changes;
  if (strips.last_age == 0) {
    later.template step<-1>(programs[1], 1);
    for (std::size_t i = 0; i < band_rows; ++i) changes[i] = even[i] ^ later.get(0)[i];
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
