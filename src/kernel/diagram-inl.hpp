// Takes four vectors of cells at a time through a decision diagram.

#if HWY_TARGET == HWY_SCALAR
constexpr void (*walk_diagram)(const VectorDiagram&, const Patch&) = nullptr;
#else

constexpr int vectors_at_once = 4;

/// A vector for each member of a group.
struct Group {
  Bytes of[vectors_at_once];  // NOLINT(*-avoid-c-arrays): std::array drops vector attributes.
};

/// Where the members of a group lie.
struct GroupPlaces {
  std::array<const std::uint8_t*, vectors_at_once> cells;
  std::array<std::uint8_t*, vectors_at_once> next;
};

#undef SWARLIFE_FOR_GROUP
#define SWARLIFE_FOR_GROUP _Pragma("GCC unroll 4") for (int i = 0; i < vectors_at_once; ++i)

/// The entry that the low four bits of each index choose, or 0 where the index is negative.
HWY_INLINE Bytes shuffled(Bytes piece, Bytes indices) {
#if HWY_TARGET != HWY_SSSE3 && HWY_TARGET != HWY_AVX2 && HWY_TARGET != HWY_AVX3
  indices = indices & hn::Set(ByteTag(), 0x8f);
#endif
  return hn::TableLookupBytesOr0(piece, indices);
}

HWY_INLINE Group looked_up(const ShuffleTable& table, Group indices) {
  Group found;
  const Bytes first = hn::LoadDup128(ByteTag(), table.bytes.data());
  SWARLIFE_FOR_GROUP found.of[i] = shuffled(first, indices.of[i]);
  for (std::ptrdiff_t number = 1; number < table.pieces; ++number) {
    const Bytes piece = hn::LoadDup128(ByteTag(), table.bytes.data() + 16 * number);
    SWARLIFE_FOR_GROUP {
      indices.of[i] = indices.of[i] - hn::Set(ByteTag(), 16);
      found.of[i] = found.of[i] ^ shuffled(piece, indices.of[i]);
    }
  }
  return found;
}

HWY_INLINE Group classes_at(const VectorLevel& level, const GroupPlaces& places,
                            std::ptrdiff_t pitch) {
  const std::ptrdiff_t offset = level.dy * pitch + level.dx;
  Group cells;
  SWARLIFE_FOR_GROUP cells.of[i] = hn::LoadU(ByteTag(), places.cells[i] + offset);
  return looked_up(level.class_of, cells);
}

HWY_INLINE Group walk_narrow(const VectorDiagram& diagram, const GroupPlaces& places,
                             std::ptrdiff_t pitch) {
  Group rows;
  for (auto& row : rows.of) row = hn::Zero(ByteTag());
  for (const VectorLevel& level : diagram.narrow) {
    const Group classes = classes_at(level, places, pitch);
    SWARLIFE_FOR_GROUP rows.of[i] = rows.of[i] + classes.of[i];
    rows = looked_up(level.next, rows);
  }
  return rows;
}

/// The even bytes and the odd bytes of each vector become 16-bit numbers where they lie, which
/// takes no shuffle. Only the look-ups are done one by one.
HWY_INLINE void walk_wide(const VectorDiagram& diagram, const GroupPlaces& places,
                          std::ptrdiff_t pitch, Group& found) {
  const hn::Repartition<std::uint16_t, ByteTag> words;
  constexpr std::ptrdiff_t half = byte_lanes / 2;
  HWY_ALIGN_MAX std::array<std::uint16_t, std::size_t{vectors_at_once} * byte_lanes> numbers;
  SWARLIFE_FOR_GROUP {
    const auto pairs = hn::BitCast(words, found.of[i]);
    hn::Store(pairs & hn::Set(words, 0xff), words, &numbers[2 * half * i]);
    hn::Store(hn::ShiftRight<8>(pairs), words, &numbers[2 * half * i + half]);
  }
  for (const VectorLevel& level : diagram.wide) {
    const Group classes = classes_at(level, places, pitch);
    const auto base = hn::Set(words, level.classes);
    SWARLIFE_FOR_GROUP {
      std::uint16_t* const even = &numbers[2 * half * i];
      const auto pairs = hn::BitCast(words, classes.of[i]);
      hn::Store(hn::Load(words, even) * base + (pairs & hn::Set(words, 0xff)), words, even);
      hn::Store(hn::Load(words, even + half) * base + hn::ShiftRight<8>(pairs), words, even + half);
    }
    if (level.rows.empty()) continue;
    const std::uint16_t* const rows = level.rows.data();
    // Volatile keeps compilers from assembling vectors lane by lane, which is slower.
    volatile std::uint16_t* const each = numbers.data();
    _Pragma("GCC unroll 16") for (std::size_t i = 0; i < numbers.size(); ++i) each[i] =
        rows[each[i]];
  }
  SWARLIFE_FOR_GROUP {
    const std::uint16_t* const even = &numbers[2 * half * i];
    const auto pairs = hn::Load(words, even) | hn::ShiftLeft<8>(hn::Load(words, even + half));
    found.of[i] = hn::BitCast(ByteTag(), pairs);
  }
}

inline void walk_diagram(const VectorDiagram& diagram, const Patch& given) {
  const Patch patch = given;
  std::ptrdiff_t x = 0;
  std::ptrdiff_t y = 0;
  while (y < patch.height) {
    GroupPlaces places;
    SWARLIFE_FOR_GROUP {
      // The last group is filled up with vectors of the last row.
      const std::ptrdiff_t row = std::min<std::ptrdiff_t>(y, patch.height - 1);
      places.cells[i] = patch.cells + row * patch.pitch + x;
      places.next[i] = patch.next + row * patch.next_pitch + x;
      x += byte_lanes;
      y += x >= patch.width ? 1 : 0;
      x = x >= patch.width ? 0 : x;
    }
    Group found = walk_narrow(diagram, places, patch.pitch);
    if (!diagram.is_narrow()) walk_wide(diagram, places, patch.pitch, found);
    SWARLIFE_FOR_GROUP hn::StoreU(found.of[i], ByteTag(), places.next[i]);
  }
}
#endif
