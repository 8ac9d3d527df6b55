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

HWY_INLINE Group looked_up_in_half(const std::uint8_t* bytes, int pieces, Group indices) {
  Group found;
  const Bytes first = hn::LoadDup128(ByteTag(), bytes);
  SWARLIFE_FOR_GROUP found.of[i] = shuffled(first, indices.of[i]);
  for (std::ptrdiff_t number = 1; number < pieces; ++number) {
    const Bytes piece = hn::LoadDup128(ByteTag(), bytes + 16 * number);
    SWARLIFE_FOR_GROUP {
      indices.of[i] = indices.of[i] - hn::Set(ByteTag(), 16);
      found.of[i] = found.of[i] ^ shuffled(piece, indices.of[i]);
    }
  }
  return found;
}

HWY_INLINE Group looked_up(const ShuffleTable& table, Group indices) {
  constexpr int in_half = ShuffleTable::pieces_in_half;
  Group found = looked_up_in_half(table.bytes.data(), std::min(table.pieces, in_half), indices);
  if (table.pieces <= in_half) [[likely]] {
    return found;
  }
  const Bytes half = hn::Set(ByteTag(), ShuffleTable::half);
  for (Bytes& each : indices.of) each = each ^ half;
  const Group upper =
      looked_up_in_half(&table.bytes[ShuffleTable::half], table.pieces - in_half, indices);
  SWARLIFE_FOR_GROUP {
    found.of[i] = hn::IfThenElse(hn::TestBit(indices.of[i], half), found.of[i], upper.of[i]);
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

#if HWY_TARGET == HWY_AVX3
using AllBytesTag = hn::ScalableTag<std::uint8_t>;
using AllBytes = hn::Vec<AllBytesTag>;

/// Highway's name for this instruction would take one more copy of the whole kernel.
HWY_INLINE AllBytes one_of_128(const std::uint8_t* entries, AllBytes indices) {
  AllBytes found = hn::LoadU(AllBytesTag(), entries);
  const AllBytes upper = hn::LoadU(AllBytesTag(), entries + sizeof found);
  asm("vpermt2b %2, %1, %0" : "+v"(found.raw) : "v"(indices.raw), "v"(upper.raw));
  return found;
}

HWY_INLINE AllBytes permuted(const ShuffleTable& table, AllBytes indices) {
  const AllBytes found = one_of_128(table.entries.data(), indices);
  if (table.pieces <= ShuffleTable::pieces_in_half) return found;
  return hn::IfThenElse(hn::TestBit(indices, hn::Set(AllBytesTag(), ShuffleTable::half)),
                        one_of_128(&table.entries[ShuffleTable::half], indices), found);
}

/// For processors with VBMI. A group is four rows, and the last is filled up with the last row.
inline void walk_by_permutes(const VectorDiagram& diagram, const Patch& given) {
  const AllBytesTag tag;
  const Patch patch = given;
  for (std::ptrdiff_t y = 0; y < patch.height; y += vectors_at_once) {
    std::array<std::ptrdiff_t, vectors_at_once> ys{};
    SWARLIFE_FOR_GROUP ys[i] = std::min<std::ptrdiff_t>(y + i, patch.height - 1);
    for (std::ptrdiff_t x = 0; x < patch.width; x += sizeof(AllBytes)) {
      AllBytes rows[vectors_at_once];  // NOLINT(*-avoid-c-arrays): as in Group.
      SWARLIFE_FOR_GROUP rows[i] = hn::Zero(tag);
      for (const VectorLevel& level : diagram.narrow) {
        const std::uint8_t* const cells = patch.cells + level.dy * patch.pitch + x + level.dx;
        SWARLIFE_FOR_GROUP {
          const AllBytes states = hn::LoadU(tag, cells + ys[i] * patch.pitch);
          rows[i] = permuted(level.next, rows[i] + permuted(level.class_of, states));
        }
      }
      const auto lanes = hn::FirstN(tag, std::min<std::size_t>(patch.width - x, sizeof(AllBytes)));
      SWARLIFE_FOR_GROUP
      hn::BlendedStore(rows[i], lanes, tag, patch.next + ys[i] * patch.next_pitch + x);
    }
  }
}
#endif
