// Finds the hash engine's nodes a vector at a time; nodes.hpp has the layout. Part of
// instruction_set.cpp.
//
// A lookup is two cache misses, one after the other: the bucket, then the node. Each is a pass over
// all keys, with no branch that depends on the data, so that the misses overlap.

// Other threads may meanwhile fill slots and results. Any value seen is valid, and the load of a
// node depends on that of its id, but C++ has no atomic vectors to say so to a sanitizer.
#if HWY_TARGET == HWY_SCALAR || HWY_IS_TSAN || defined(__SANITIZE_THREAD__)

inline void find_nodes(const NodeSearch& search, std::size_t count, NodeId* /*ids*/,
                       NodeId* /*results*/) {
  for (std::size_t i = 0; i < count; ++i) {
    const Probe probe = search.table.probe_for(hash_of(search.keys[i]));
    __builtin_prefetch(search.table.slots + (search.starts[i] = probe.start));
    search.checks[i] = probe.check;
    search.left[i / 64] = ~std::uint64_t{0};
  }
}

#else

HWY_INLINE RowPart upper_products(RowPart a, RowPart b) {
  const auto odd = hn::BitCast(RowTag(), hn::ShiftRight<32>(hn::BitCast(PairTag(), a)));
  return hn::OddEven(hn::BitCast(RowTag(), hn::MulEven(odd, b)),
                     hn::BitCast(RowTag(), hn::ShiftRight<32>(hn::MulEven(a, b))));
}

HWY_INLINE void find_buckets(const NodeSearch search, std::size_t count) {
  const RowTag tag;
  const RowPart size = hn::Set(tag, search.table.size);
  const RowPart index_mask = hn::Set(tag, search.table.index_mask);
  const RowPart factors = hn::LoadDup128(tag, key_factors.data());
  for (std::size_t i = 0; i < count; i += row_lanes) {
    const Fours key = load_fours([&](int lane) { return search.keys[i + lane].data(); });
    const Fours term =
        transposed({key[0] * factors, key[1] * factors, key[2] * factors, key[3] * factors});
    const RowPart hash = (term[0] + term[1]) + (term[2] + term[3]);
    hn::Store(but_not(upper_products(hash, size), hn::Set(tag, bucket_slots - 1)), tag,
              search.starts + i);
    hn::Store(but_not(hash * size, index_mask), tag, search.checks + i);
    HWY_FENCE;  // Loading a lane is cheaper than taking it from the vector.
    for (int lane = 0; lane < row_lanes; ++lane) {
      __builtin_prefetch(search.table.slots + search.starts[i + lane]);
    }
  }
}

// A slot is check bits above an index, so xor leaves a bare index where they match, and something
// larger where they do not. With index mask 0xff and check 0x3400, the slots 0x7705 and 0x3409
// become 0x4305 and 0x0009: the guess is 9. Had none matched, the least would be above the mask.
HWY_INLINE void guess_ids(const NodeSearch search, std::size_t count, NodeId* ids) {
  const RowTag tag;
  const RowPart index_mask = hn::Set(tag, search.table.index_mask);
  const RowPart one = hn::Set(tag, 1);
  for (std::size_t i = 0; i < count; i += row_lanes) {
    const Fours slot = transposed(
        load_fours([&](int lane) { return search.table.slots + search.starts[i + lane]; }));
    const RowPart check = hn::Load(tag, search.checks + i);
    const RowPart least = hn::Min(hn::Min(slot[0] ^ check, slot[1] ^ check),
                                  hn::Min(slot[2] ^ check, slot[3] ^ check));
    const auto matches = hn::Eq(least & index_mask, least);
    hn::StoreU(hn::IfThenElseZero(matches, least), tag, ids + i);
    const RowPart filled = (hn::Min(slot[0], one) + hn::Min(slot[1], one)) +
                           (hn::Min(slot[2], one) + hn::Min(slot[3], one));
    hn::Store(hn::Load(tag, search.starts + i) + hn::IfThenZeroElse(matches, filled), tag,
              search.starts + i);
  }
}

template <bool WithResults>
HWY_INLINE void check_guesses(const NodeSearch search, std::size_t count, const NodeId* ids,
                              NodeId* results) {
  const RowTag tag;
  std::uint64_t found = 0;
  for (std::size_t i = 0; i < count; i += row_lanes) {
    const auto words = [&](int lane) { return search.nodes[ids[i + lane]].key.data(); };
    const Fours held = load_fours(words);
    const Fours key = load_fours([&](int lane) { return search.keys[i + lane].data(); });
    const Fours wrong =
        transposed({held[0] ^ key[0], held[1] ^ key[1], held[2] ^ key[2], held[3] ^ key[3]});
    auto is_found = hn::Eq((wrong[0] | wrong[1]) | (wrong[2] | wrong[3]), hn::Zero(tag));
    if constexpr (WithResults) {
      // A node's last four words end with its result.
      const RowPart result = transposed(load_fours([&](int lane) { return words(lane) + 1; }))[3];
      hn::StoreU(result, tag, results + i);
      const auto is_missing = hn::Eq(result | hn::Set(tag, 1), hn::Set(tag, unknown_result));
      is_found = hn::AndNot(is_missing, is_found);
    }
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(tag, is_found, bits.data());
    found = (i % 64 == 0 ? 0 : found) | std::uint64_t{bits[0]} << i % 64;
    search.left[i / 64] = ~found;
  }
}

inline void find_nodes(const NodeSearch& search, std::size_t count, NodeId* ids, NodeId* results) {
  find_buckets(search, count);
  guess_ids(search, count, ids);
  if (results == nullptr) return check_guesses<false>(search, count, ids, results);
  check_guesses<true>(search, count, ids, results);
}

#endif
