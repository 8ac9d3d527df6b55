// Brings four words from as many places as a vector has lanes, and turns them so that each place
// has a lane. Part of instruction_set.cpp.

/// Four words for each lane. As they are loaded, vector i has those of lane i, and in any upper
/// half those of lane i + 4. Once transposed, vector i has each lane's word i.
struct Fours {
  RowPart parts[4];  // NOLINT(*-avoid-c-arrays): std::array drops vector attributes.

  HWY_INLINE RowPart& operator[](int i) { return parts[i]; }
  HWY_INLINE const RowPart& operator[](int i) const { return parts[i]; }
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Fours load_fours(const auto& at) {
  Fours fours;
  std::memcpy(static_cast<void*>(&fours), at(0), sizeof fours);
  return fours;
}

HWY_INLINE void store_fours(const Fours& fours, const auto& at) {
  std::memcpy(at(0), &fours, sizeof fours);
}

HWY_INLINE Fours transposed(const Fours& in) { return in; }

#else

using PairTag = hn::Repartition<std::uint64_t, RowTag>;

/// `at(lane)` points to a lane's words, as numbers of any size.
HWY_INLINE Fours load_fours(const auto& at) {
  using Number = std::remove_cvref_t<decltype(*at(0))>;
  const hn::Full128<Number> half;
  Fours fours;
  for (int i = 0; i < 4; ++i) {
#if HWY_MAX_BYTES == 16
    fours[i] = hn::BitCast(RowTag(), hn::LoadU(half, at(i)));
#else
    const hn::Repartition<Number, RowTag> whole;
    fours[i] = hn::BitCast(RowTag(),
                           hn::Combine(whole, hn::LoadU(half, at(i + 4)), hn::LoadU(half, at(i))));
#endif
  }
  return fours;
}

HWY_INLINE void store_fours(const Fours& fours, const auto& at) {
  using Number = std::remove_cvref_t<decltype(*at(0))>;
  const hn::Full128<Number> half;
  for (int i = 0; i < 4; ++i) {
    const auto numbers = hn::BitCast(hn::Repartition<Number, RowTag>(), fours[i]);
#if HWY_MAX_BYTES == 16
    hn::StoreU(numbers, half, at(i));
#else
    hn::StoreU(hn::LowerHalf(half, numbers), half, at(i));
    hn::StoreU(hn::UpperHalf(half, numbers), half, at(i + 4));
#endif
  }
}

/// From a0 b0 a1 b1 and c0 d0 c1 d1: a0 b0 c0 d0 and a1 b1 c1 d1.
HWY_INLINE Two<RowPart> in_lanes(RowPart ab, RowPart cd) {
  const auto first = hn::BitCast(PairTag(), ab);
  const auto second = hn::BitCast(PairTag(), cd);
  return {hn::BitCast(RowTag(), hn::InterleaveLower(PairTag(), first, second)),
          hn::BitCast(RowTag(), hn::InterleaveUpper(PairTag(), first, second))};
}

HWY_INLINE Fours transposed(const Fours& in) {
  const RowTag tag;
  const Two<RowPart> front =
      in_lanes(hn::InterleaveLower(tag, in[0], in[1]), hn::InterleaveLower(tag, in[2], in[3]));
  const Two<RowPart> back =
      in_lanes(hn::InterleaveUpper(tag, in[0], in[1]), hn::InterleaveUpper(tag, in[2], in[3]));
  Fours out;  // From a list, GCC would store each vector twice on the stack as well.
  out[0] = front.first;
  out[1] = front.second;
  out[2] = back.first;
  out[3] = back.second;
  return out;
}

#endif
