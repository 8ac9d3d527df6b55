// Finds what changed in rows of bytes.

using ByteTag = hn::CappedTag<std::uint8_t, 32>;
using Bytes = hn::Vec<ByteTag>;
constexpr int byte_lanes = static_cast<int>(hn::MaxLanes(ByteTag()));

/// All ones in the first `count` lanes.
HWY_INLINE Bytes first_bytes(int count) {
  return hn::VecFromMask(ByteTag(), hn::FirstN(ByteTag(), count));
}

/// A bit for each lane that is not 0.
HWY_INLINE std::uint32_t nonzero_lanes(Bytes bytes) {
  std::array<std::uint8_t, 8> mask{};
  hn::StoreMaskBits(ByteTag(), hn::Eq(bytes, hn::Zero(ByteTag())), mask.data());
  std::uint32_t bits = 0;
  std::memcpy(&bits, mask.data(), sizeof bits);
  return ~bits & static_cast<std::uint32_t>(low_bits(byte_lanes));
}

/// The box of the bytes that are not 0 among those that `marks.at(x, y, lanes)` gives, where
/// `lanes` has all ones for the cells that lie within the width.
template <class Marks>
HWY_INLINE CellBox marked_box(const Marks marks, int width, int height) {
  const int last = (width - 1) / byte_lanes * byte_lanes;
  const Bytes last_lanes = first_bytes(width - last);
  HWY_ALIGN_MAX std::array<std::uint8_t, widest_scan> columns;  // Each one's marks so far.
  for (int x = 0; x < last; x += byte_lanes) hn::Store(hn::Zero(ByteTag()), ByteTag(), &columns[x]);
  Bytes last_columns = hn::Zero(ByteTag());
  int top = height;
  int bottom = -1;
  for (int y = 0; y < height; ++y) {
    Bytes row = hn::Zero(ByteTag());
    for (int x = 0; x < last; x += byte_lanes) {
      const Bytes found = marks.at(x, y, hn::Set(ByteTag(), 0xff));
      hn::Store(hn::Load(ByteTag(), &columns[x]) | found, ByteTag(), &columns[x]);
      row = row | found;
    }
    const Bytes found = marks.at(last, y, last_lanes);
    last_columns = last_columns | found;
    const int unmarked = -static_cast<int>(nonzero_lanes(row | found) == 0);
    top = std::min(top, y | (unmarked & 0x7fffffff));
    bottom = std::max(bottom, y | unmarked);
  }
  if (bottom < 0) return {};
  hn::Store(last_columns, ByteTag(), &columns[last]);
  int left = -byte_lanes;
  std::uint32_t bits = 0;
  while (bits == 0) bits = nonzero_lanes(hn::Load(ByteTag(), &columns[left += byte_lanes]));
  left += std::countr_zero(bits);
  int right = last + byte_lanes;
  for (bits = 0; bits == 0;)
    bits = nonzero_lanes(hn::Load(ByteTag(), &columns[right -= byte_lanes]));
  right += 32 - std::countl_zero(bits);
  return {left, top, right - left, bottom + 1 - top};
}

struct OccupiedMarks {
  const std::uint8_t* cells;
  std::ptrdiff_t pitch;

  [[nodiscard]] HWY_INLINE Bytes at(int x, int y, Bytes lanes) const {
    return hn::LoadU(ByteTag(), cells + y * pitch + x) & lanes;
  }
};

template <bool OrOccupied>
struct CommitMarks {
  std::uint8_t* cells;
  Patch patch;

  [[nodiscard]] HWY_INLINE Bytes at(int x, int y, Bytes lanes) const {
    std::uint8_t* const place = cells + y * patch.pitch + x;
    const Bytes old = hn::LoadU(ByteTag(), place);
    const Bytes change =
        (old ^ hn::LoadU(ByteTag(), patch.next + y * patch.next_pitch + x)) & lanes;
    hn::StoreU(old ^ change, ByteTag(), place);
    return OrOccupied ? change | (old & lanes) : change;
  }
};

inline CellBox occupied_box(const std::uint8_t* cells, std::ptrdiff_t pitch, int width,
                            int height) {
  return marked_box(OccupiedMarks{cells, pitch}, width, height);
}

inline CellBox commit_patch(const Patch& patch, std::uint8_t* cells, bool or_occupied) {
  return or_occupied ? marked_box(CommitMarks<true>{cells, patch}, patch.width, patch.height)
                     : marked_box(CommitMarks<false>{cells, patch}, patch.width, patch.height);
}
