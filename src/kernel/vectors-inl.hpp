// The two kinds of vector that circuits run on. Part of instruction_set.cpp.

using WordTag = hn::ScalableTag<std::uint64_t>;
constexpr int word_lanes = static_cast<int>(hn::MaxLanes(WordTag()));

/// The widest vector of 64-bit words.
using Words = hn::Vec<WordTag>;

HWY_INLINE Words load_words(const std::uint64_t* row, std::ptrdiff_t index) {
  return hn::Load(WordTag(), row + index * word_lanes);
}

HWY_INLINE void store_words(Words words, std::uint64_t* row, std::ptrdiff_t index) {
  hn::Store(words, WordTag(), row + index * word_lanes);
}

using RowTag = hn::CappedTag<std::uint32_t, 8>;
using RowPart = hn::Vec<RowTag>;
constexpr int row_lanes = static_cast<int>(hn::MaxLanes(RowTag()));
constexpr int row_parts = 8 / row_lanes;

/// Eight rows of 32 cells, in as many native vectors as that takes.
struct Rows {
  RowPart part[row_parts];  // NOLINT(*-avoid-c-arrays): std::array drops vector attributes.
};

// A macro, since a lambda is not compiled for the instruction set on every compiler.
#undef SWARLIFE_FOR_PARTS
#define SWARLIFE_FOR_PARTS(expression)                             \
  Rows result;                                                     \
  for (int i = 0; i < row_parts; ++i) result.part[i] = expression; \
  return result

HWY_INLINE Rows load_rows(const std::uint32_t* words) {
  SWARLIFE_FOR_PARTS(hn::Load(RowTag(), words + std::ptrdiff_t{i} * row_lanes));
}
HWY_INLINE Rows same_rows(std::uint32_t row) { SWARLIFE_FOR_PARTS(hn::Set(RowTag(), row)); }
HWY_INLINE Rows operator&(const Rows& a, const Rows& b) {
  SWARLIFE_FOR_PARTS(a.part[i] & b.part[i]);
}
HWY_INLINE Rows operator|(const Rows& a, const Rows& b) {
  SWARLIFE_FOR_PARTS(a.part[i] | b.part[i]);
}
HWY_INLINE Rows operator^(const Rows& a, const Rows& b) {
  SWARLIFE_FOR_PARTS(a.part[i] ^ b.part[i]);
}

/// a and not b.
template <class V>
HWY_INLINE V but_not(V a, V b) {
  return hn::AndNot(b, a);
}
HWY_INLINE Rows but_not(const Rows& a, const Rows& b) {
  SWARLIFE_FOR_PARTS(hn::AndNot(b.part[i], a.part[i]));
}

HWY_INLINE void store_rows(const Rows& rows, std::uint32_t* words) {
  for (int i = 0; i < row_parts; ++i) {
    hn::Store(rows.part[i], RowTag(), words + std::ptrdiff_t{i} * row_lanes);
  }
}

/// Moves the cells of each row east, or west if negative.
template <int Columns>
HWY_INLINE Rows moved_east(const Rows& rows) {
  if constexpr (Columns == 0) {
    return rows;
  } else if constexpr (Columns > 0) {
    SWARLIFE_FOR_PARTS(hn::ShiftLeft<Columns>(rows.part[i]));
  } else {
    SWARLIFE_FOR_PARTS(hn::ShiftRight<-Columns>(rows.part[i]));
  }
}

/// Lane i gets lane i + Step, for a step of 1 or -1. The lane at the end gets junk.
template <int Step>
HWY_INLINE Rows next_lanes(const Rows& rows) {
#if HWY_TARGET == HWY_SCALAR
  SWARLIFE_FOR_PARTS(rows.part[(i + Step) & 7]);
#elif HWY_MAX_BYTES == 16
  SWARLIFE_FOR_PARTS(Step > 0
                         ? hn::CombineShiftRightBytes<4>(RowTag(), rows.part[1], rows.part[i])
                         : hn::CombineShiftRightBytes<12>(RowTag(), rows.part[i], rows.part[0]));
#elif HWY_TARGET == HWY_AVX3
  SWARLIFE_FOR_PARTS(RowPart{_mm256_alignr_epi32(rows.part[i].raw, rows.part[i].raw, Step & 7)});
#else
  // Two plain shuffles take half as long as one general one on AMD.
  const RowPart halves = rows.part[0];
  const RowPart swapped = hn::SwapAdjacentBlocks(halves);
  SWARLIFE_FOR_PARTS(Step > 0 ? hn::CombineShiftRightBytes<4>(RowTag(), swapped, halves)
                              : hn::CombineShiftRightBytes<12>(RowTag(), halves, swapped));
#endif
}

/// `rows` with one lane taken from `other`.
template <int Lane>
HWY_INLINE Rows with_lane(Rows rows, const Rows& other) {
  RowPart& part = rows.part[Lane / row_lanes];
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  part.raw = _mm256_blend_epi32(part.raw, other.part[0].raw, 1 << Lane);
#else
  const auto chosen = hn::Eq(hn::Iota(RowTag(), 0), hn::Set(RowTag(), Lane % row_lanes));
  part = hn::IfThenElse(chosen, other.part[Lane / row_lanes], part);
#endif
  return rows;
}

/// A bit for each byte that is not zero.
HWY_INLINE std::uint32_t nonzero_bytes(const Rows& rows) {
  std::uint32_t bits = 0;
  for (int i = 0; i < row_parts; ++i) {
#if HWY_TARGET == HWY_SCALAR
    for (int byte = 0; byte < 4; ++byte) {
      bits |= (hn::GetLane(rows.part[i]) >> (8 * byte) & 0xff) == 0 ? 1U << (4 * i + byte) : 0;
    }
#else
    const hn::Repartition<std::uint8_t, RowTag> bytes;
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(bytes, hn::Eq(hn::BitCast(bytes, rows.part[i]), hn::Zero(bytes)),
                      mask.data());
    std::uint32_t part_bits = 0;
    std::memcpy(&part_bits, mask.data(), sizeof part_bits);
    bits |= part_bits << (4 * row_lanes * i);
#endif
  }
  return ~bits;
}

constexpr bool has_three_input_gates = HWY_TARGET == HWY_AVX3;

/// Any function of three inputs. Bit 4a + 2b + c of `Truth` is its value.
template <int Truth, class V>
HWY_INLINE V three_input_gate(const V& a, const V& b, const V& c) {
#if HWY_TARGET == HWY_AVX3
  if constexpr (std::is_same_v<V, Words>) {
    return V{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, Truth)};
  } else if constexpr (std::is_same_v<V, Rows>) {
    SWARLIFE_FOR_PARTS(three_input_gate<Truth>(a.part[i], b.part[i], c.part[i]));
  } else {
    return V{_mm256_ternarylogic_epi32(a.raw, b.raw, c.raw, Truth)};
  }
#else
  static_assert(Truth % 2 == 0, "without a NOT, 0 0 0 must give 0");
  V result = but_not(a, a);
  for (int inputs = 1; inputs < 8; ++inputs) {
    if ((Truth >> inputs & 1) == 0) continue;
    V term = a | b | c;
    term = (inputs & 4) != 0 ? term & a : but_not(term, a);
    term = (inputs & 2) != 0 ? term & b : but_not(term, b);
    result = result | ((inputs & 1) != 0 ? term & c : but_not(term, c));
  }
  return result;
#endif
}

inline std::int64_t count_bits(const std::uint64_t* words, std::size_t count) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += __builtin_popcountll(words[i]);
  return sum;
}
