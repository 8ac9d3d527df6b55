// The two circuits for B3/S23. Part of instruction_set.cpp, and of the gpu engine's gates.cpp.
//
// Both sum each line of three cells once, and combine three parallel lines. Two lines side by side
// make a Pair, which gives the next state of each one's centre from the line beyond it. Life is
// symmetric, so lines may be rows or columns, read in either direction.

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

/// 16 two-input gates a cell: 4 for its line, half of the 6 of its Pair, and 9 of its own. A line
/// takes 5, but shares 2 with the next, which has the same centre and inner cells.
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

  /// The lines along a row of bits, moved one cell by `Drift`. Shifting the first difference gives
  /// the second, so with its shifts this takes six operations rather than seven.
  template <int Drift, class V>
  static HWY_INLINE Line<V> line_along(const V& cells) {
    const V centre = moved_east<Drift>(cells);
    const V near_differ = cells ^ centre;
    const V far_differ = moved_east<Drift>(near_differ);
    const V ones = cells ^ far_differ;
    return {ones, ones ^ (near_differ | far_differ), cells, centre, moved_east<2 * Drift>(cells)};
  }

  template <class V>
  class Pair {
   public:
    HWY_INLINE Pair(const Line<V>& a, const Line<V>& b) : odd_(a.ones ^ b.ones) {
      const V carry = a.ones & b.ones;
      const V a_differs = carry ^ a.twos;
      twos_odd_ = a_differs ^ b.twos;
      twos_mixed_ = a_differs | (carry ^ b.twos);
    }

    HWY_INLINE V first(const Line<V>& far, const V& cell) const {
      const V spare = odd_ | far.ones;
      const V half_is_odd = (spare ^ far.twos) ^ twos_odd_;
      const V odd_or_alive = (odd_ ^ far.ones) | cell;
      return but_not(odd_or_alive, half_is_odd) & ((spare & far.twos) ^ twos_mixed_);
    }

    HWY_INLINE V second(const Line<V>& far, const V& cell) const { return first(far, cell); }

   private:
    V odd_;         // The sum of the two lines is odd.
    V twos_odd_;    // T is 1 or 3.
    V twos_mixed_;  // T is 1 or 2.
  };
};

/// Adam P. Goucher's circuit of 8 three-input gates. Four of them leave the neighbours as
/// L + 2 H, with L = ones + own.inner (0 to 2) and H = twos + up.twos + down.twos (0 to 3).
///
///   cell    L      lives if   f   g
///   dead    1       H = 1     1   twos        h: exactly one of g, up.twos and down.twos
///   alive   0, 1    H = 1     1   twos        result: h and (f or g)
///   alive   2       H = 0     0   not twos
///   dead    0, 2    never     0   0
///
/// Where f is 1, h says that H = 1. Where it is 0, the result needs g, and h then says that the
/// other two are 0. So a live cell with `ones` and `own.inner` alone has f = 0, g = 1, h = 1: it
/// lives.
struct LifeByThreeInputGates {
  static constexpr int parity = 0x96;
  static constexpr int majority = 0xe8;

  template <class V>
  static HWY_INLINE Line<V> line(const V& outer, const V& centre, const V& inner) {
    return {three_input_gate<parity>(outer, centre, inner),
            three_input_gate<majority>(outer, centre, inner), outer, centre, inner};
  }

  template <int Drift, class V>
  static HWY_INLINE Line<V> line_along(const V& cells) {
    return line(cells, moved_east<Drift>(cells), moved_east<2 * Drift>(cells));
  }

  template <class V>
  struct Pair {
    Line<V> a;
    Line<V> b;

    HWY_INLINE V first(const Line<V>& far, const V& /*cell*/) const { return finish(far, a, b); }
    HWY_INLINE V second(const Line<V>& far, const V& /*cell*/) const { return finish(a, b, far); }
  };

 private:
  // The instruction overwrites its first input, so that is always one which nothing reads again.
  template <class V>
  static HWY_INLINE V finish(const Line<V>& up, const Line<V>& own, const Line<V>& down) {
    constexpr int majority_from_two_and_parity = 0xd4;
    const V ones = three_input_gate<parity>(own.outer, up.ones, down.ones);
    const V twos = three_input_gate<majority_from_two_and_parity>(up.ones, down.ones, ones);
    const V f = three_input_gate<0x5e>(ones, own.centre, own.inner);
    const V g = three_input_gate<0xc2>(twos, f, own.centre);
    const V h = three_input_gate<0x16>(up.twos, down.twos, g);
    return three_input_gate<0xe0>(h, f, g);
  }
};

using FastestLife = std::conditional_t<has_three_input_gates, LifeByThreeInputGates, LifeByPairs>;
