// The functions of sliced.hpp. Part of instruction_set.cpp.

void step_sliced(const Program* program, const SlicedRows& rows, std::uint64_t* scratch_row) {
  std::uint64_t* const before = rows.first - rows.stride;
  if (program == nullptr) {
    for (std::ptrdiff_t y = 0; y < rows.height; y += 2) {
      step_two_rows<FastestLife>(before + y * rows.stride, rows.stride, rows.width);
    }
    return;
  }
  const RowSweep sweep{
      .shape = {.words = rows.width}, .upwards = rows.stride < 0, .scratch_row = scratch_row};
  for (std::ptrdiff_t y = 0; y < rows.height; ++y) {
    step_row(*program, sweep, before + y * rows.stride, rows.stride);
  }
}

/// `Count` is that of the planes, or 0 if it is not a constant.
template <int Count>
HWY_INLINE void age_sliced_row(std::uint64_t* live, std::uint64_t* row, const SlicedPlanes& planes,
                               int states) {
  const int count = Count != 0 ? Count : planes.count;
  const std::ptrdiff_t spacing = planes.spacing;
  for (std::ptrdiff_t x = 0, width = planes.rows.width; x < width; ++x) {
    Words dying = hn::Zero(WordTag());
    Words is_oldest = hn::Not(dying);
    for (int k = 0; k < count; ++k) {
      const Words bit = load_words(row + k * spacing, x);
      if (k > 0) dying = dying | bit;
      is_oldest = ((states - 1) >> k & 1) != 0 ? is_oldest & bit : but_not(is_oldest, bit);
    }
    const Words next = but_not(load_words(live, x), dying);
    store_words(next, live, x);
    // One is added to each state that is dying, that dies, or that is born.
    Words carry = dying | (next ^ load_words(row, x));
    for (int k = 0; k < count; ++k) {
      const Words bit = load_words(row + k * spacing, x);
      store_words(but_not(bit ^ carry, is_oldest), row + k * spacing, x);
      carry = carry & bit;
    }
  }
}

void age_sliced(const SlicedRows& live, const SlicedPlanes& planes, int states) {
  for (std::ptrdiff_t y = 0; y < live.height; ++y) {
    std::uint64_t* const row = planes.rows.first + y * planes.rows.stride;
    if (planes.count == 2) {
      age_sliced_row<2>(live.first + y * live.stride, row, planes, states);
    } else {
      age_sliced_row<0>(live.first + y * live.stride, row, planes, states);
    }
  }
}

/// Lane i gets lane i + `lanes` of the cell. Those that have none get junk from the next cell.
HWY_INLINE Words lanes_further(const std::uint64_t* cell, int lanes) {
  const std::uint64_t* const low = cell + (lanes >> 6);
  const Words high = hn::LoadU(WordTag(), low + 1);
  return hn::ShiftRightSame(hn::LoadU(WordTag(), low), lanes & 63) |
         hn::ShiftLeftSame(high + high, 63 - (lanes & 63));
}

void join_sliced(const SlicedRows& rows, const SlicedBands& bands, std::uint64_t* scratch_row) {
  const auto [first, stride, width, height] = rows;
  const Words none = hn::Zero(WordTag());
  const Words is_long = load_words(bands.is_long, 0);
  const Words has_above = but_not(load_words(bands.is_used, 0), load_words(bands.is_first, 0));
  const Words has_below = but_not(load_words(bands.is_used, 0), load_words(bands.is_last, 0));
  const Words wraps_up = bands.wraps ? load_words(bands.is_first, 0) : none;
  const Words wraps_down = bands.wraps ? load_words(bands.is_last, 0) : none;
  const int across = bands.per_board - 1;
  std::uint64_t* const last = first + (height - 1) * stride;
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    const Words own = load_words(last, x) & is_long;
    store_words(own | but_not(load_words(last - stride, x), is_long), scratch_row, x);
    const std::uint64_t* const top = first + x * word_lanes;
    const Words below =
        (lanes_further(top, 1) & has_below) | (lanes_further(top, -across) & wraps_down);
    store_words(below, last + stride, x);
    store_words(own | but_not(below, is_long), last, x);
  }
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    const std::uint64_t* const end = scratch_row + x * word_lanes;
    store_words((lanes_further(end, -1) & has_above) | (lanes_further(end, across) & wraps_up),
                first - stride, x);
  }
  for (std::ptrdiff_t y = -1; y <= height; ++y) {
    std::uint64_t* const row = first + y * stride;
    store_words(bands.wraps ? load_words(row, width - 1) : none, row, -1);
    store_words(bands.wraps ? load_words(row, 0) : none, row, width);
  }
}

/// Adds `addend` and `carry` to bit k of the sums, and returns the next carry.
HWY_INLINE Words add_to_sums(std::uint64_t* sums, int k, Words addend, Words carry) {
  const Words bit = load_words(sums, k);
  store_words(bit ^ addend ^ carry, sums, k);
  return (bit & addend) | (carry & (bit ^ addend));
}

// Fifteen cells at a time are summed in four registers.
void count_sliced(const SlicedPlanes& planes, const std::uint64_t* mask, std::uint64_t* sums,
                  int bits) {
  constexpr std::ptrdiff_t stretch = 15;
  const auto [first, stride, width, height] = planes.rows;
  const Words none = hn::Zero(WordTag());
  const Words counted = load_words(mask, 0);
  for (std::ptrdiff_t y = 0; y < height; ++y) {
    for (std::ptrdiff_t left = 0; left < width; left += stretch) {
      Words low[4] = {none, none, none, none};  // NOLINT(*-avoid-c-arrays): keeps attributes.
      for (std::ptrdiff_t x = left; x < std::min(left + stretch, width); ++x) {
        Words carry = load_words(first + y * stride, x);
        for (int k = 1; k < planes.count; ++k) {
          carry = carry | load_words(first + y * stride + k * planes.spacing, x);
        }
        for (Words& bit : low) {
          bit = bit ^ carry;
          carry = but_not(carry, bit);
        }
      }
      Words carry = none;
      for (int k = 0; k < 4; ++k) carry = add_to_sums(sums, k, low[k] & counted, carry);
      for (int k = 4; k < bits; ++k) carry = add_to_sums(sums, k, none, carry);
    }
  }
}

/// Moves bit `from` of each byte to bit `to` of a byte of `out`, whose other bits it keeps or not.
template <bool Keeps>
HWY_INLINE void move_byte_bits(const std::uint8_t* HWY_RESTRICT in, int from,
                               std::uint8_t* HWY_RESTRICT out, int to, std::size_t count) {
  const auto wanted = static_cast<std::uint8_t>(1 << from);
  const auto set = static_cast<std::uint8_t>(1 << to);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t bit = (in[i] & wanted) != 0 ? set : 0;
    out[i] = Keeps ? out[i] | bit : bit;
  }
}

HWY_INLINE std::uint8_t highest_byte(std::span<const std::uint8_t> bytes) {
  std::uint8_t highest = 0;
  for (const std::uint8_t byte : bytes) highest = std::max(highest, byte);
  return highest;
}

// Eight runs become a run of bytes, in the order of memory. Only then are eight of those gathered
// into one word of each cell.
std::uint8_t pack_sliced(std::span<const std::span<const std::uint8_t>> runs,
                         const SlicedPlanes& planes, std::uint8_t* scratch) {
  const auto [first, stride, width, height] = planes.rows;
  const std::size_t cells = width * height;
  std::uint8_t highest = 0;
  for (int k = 0; k < planes.count; ++k) {
    for (std::size_t word = 0; word < word_lanes; ++word) {
      std::memset(scratch, 0, 8 * cells);
      for (std::size_t bit = 0; bit < 64 && 64 * word + bit < runs.size(); ++bit) {
        const std::span<const std::uint8_t> run = runs[64 * word + bit];
        move_byte_bits<true>(run.data(), k, scratch + bit / 8 * cells, bit % 8, run.size());
        if (k == 0) highest = std::max(highest, highest_byte(run));
      }
      const std::uint8_t* bytes = scratch;
      for (std::ptrdiff_t y = 0; y < height; ++y) {
        std::uint64_t* const row = first + k * planes.spacing + y * stride + word;
        for (std::ptrdiff_t x = 0; x < width; ++x, ++bytes) {
          std::uint64_t bits = 0;
          for (std::size_t i = 0; i < 8; ++i) bits |= std::uint64_t{bytes[i * cells]} << 8 * i;
          row[x * word_lanes] = bits;
        }
      }
    }
  }
  return highest;
}

void unpack_sliced(const SlicedPlanes& planes, std::span<const std::span<std::uint8_t>> runs,
                   std::uint8_t* scratch) {
  const auto [first, stride, width, height] = planes.rows;
  const std::size_t cells = width * height;
  for (std::size_t word = 0; 64 * word < runs.size(); ++word) {
    for (int k = 0; k < planes.count; ++k) {
      std::uint8_t* bytes = scratch;
      for (std::ptrdiff_t y = 0; y < height; ++y) {
        const std::uint64_t* const row = first + k * planes.spacing + y * stride + word;
        for (std::ptrdiff_t x = 0; x < width; ++x, ++bytes) {
          const std::uint64_t bits = row[x * word_lanes];
          for (std::size_t i = 0; i < 8; ++i) bytes[i * cells] = bits >> 8 * i & 0xff;
        }
      }
      for (std::size_t bit = 0; bit < 64 && 64 * word + bit < runs.size(); ++bit) {
        const std::span<std::uint8_t> run = runs[64 * word + bit];
        const std::uint8_t* const eight = scratch + bit / 8 * cells;
        if (k == 0) {
          move_byte_bits<false>(eight, bit % 8, run.data(), k, run.size());
        } else {
          move_byte_bits<true>(eight, bit % 8, run.data(), k, run.size());
        }
      }
    }
  }
}
