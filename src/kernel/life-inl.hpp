// The two circuits for B3/S23. Part of instruction_set.cpp.
//
// Both sum each line of three cells once, and combine three parallel lines. They work on four
// lines at a time and give the centres of the middle two. Life is symmetric, so lines may be rows
// or columns, read in either direction.

template <class T>
struct Two {
  T first;
  T second;
};

/// Three cells in a line, and their sum. The compiler drops what a circuit does not use.
template <class V>
struct Line {
  V ones;
  V twos;
  V outer;
  V centre;
  V inner;
};

/// 17 two-input gates a cell: 5 for its line, 6 shared with its partner, and 9 of its own. Where
/// two lines share their centre and inner cells, they share 2 of the 5 as well, which makes 16.
///
/// A cell lives if its 3x3 block sums to 3, or to 4 and it is alive. That is: half the sum, rounded
/// up, is 2, and the sum is odd or the cell alive. That half is T + far.twos + spare, where T (0 to
/// 3) is half the sum of the two middle lines, rounded down. It is 2 in these cases:
///
///   T   twos_mixed   far.twos + spare   both of them
///   0       0               2                1
///   1       1               1                0
///   2       1               0                0
///
/// which are just those where the half is even and `twos_mixed` differs from "both of them".
struct LifeByPairs {
  template <class V>
  static HWY_INLINE Line<V> line(const V& outer, const V& centre, const V& inner) {
    const V one_of_pair = centre ^ inner;
    return {one_of_pair ^ outer, (centre & inner) | (one_of_pair & outer), outer, centre, inner};
  }

  template <class V>
  static HWY_INLINE Two<V> next(const Line<V>& before, const Line<V>& a, const Line<V>& b,
                                const Line<V>& after) {
    const V carry = a.ones & b.ones;
    const V a_differs = carry ^ a.twos;
    const Middle<V> middle{a.ones ^ b.ones, a_differs ^ b.twos, a_differs | (carry ^ b.twos)};
    return {finish(middle, before, a.centre), finish(middle, after, b.centre)};
  }

 private:
  template <class V>
  struct Middle {
    V odd;         // The sum of the two lines is odd.
    V twos_odd;    // T is 1 or 3.
    V twos_mixed;  // T is 1 or 2.
  };

  template <class V>
  static HWY_INLINE V finish(const Middle<V>& middle, const Line<V>& far, const V& cell) {
    const V spare = middle.odd | far.ones;
    const V half_is_odd = (spare ^ far.twos) ^ middle.twos_odd;
    const V odd_or_alive = (middle.odd ^ far.ones) | cell;
    return but_not(odd_or_alive, half_is_odd) & ((spare & far.twos) ^ middle.twos_mixed);
  }
};

/// Adam P. Goucher's circuit of 8 three-input gates.
struct LifeByThreeInputGates {
  static constexpr int parity = 0x96;
  static constexpr int majority = 0xe8;

  template <class V>
  static HWY_INLINE Line<V> line(const V& outer, const V& centre, const V& inner) {
    return {three_input_gate<parity>(outer, centre, inner),
            three_input_gate<majority>(outer, centre, inner), outer, centre, inner};
  }

  template <class V>
  static HWY_INLINE Two<V> next(const Line<V>& before, const Line<V>& a, const Line<V>& b,
                                const Line<V>& after) {
    return {finish(before, a, b), finish(a, b, after)};
  }

 private:
  template <class V>
  static HWY_INLINE V finish(const Line<V>& up, const Line<V>& own, const Line<V>& down) {
    const V twos = three_input_gate<majority>(up.ones, down.ones, own.outer);
    const V ones = three_input_gate<parity>(up.ones, down.ones, own.outer);
    const V f = three_input_gate<0x76>(own.centre, own.inner, ones);
    const V g = three_input_gate<0xc2>(twos, f, own.centre);
    const V h = three_input_gate<0x16>(g, up.twos, down.twos);
    return three_input_gate<0xe0>(h, f, g);
  }
};
