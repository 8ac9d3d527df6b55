// The kernel of narrow.hpp.

/// Each lane is a row. The gates are those of next_in_life() in analysis/row_stepper.cpp.
void step_narrow_rows(const std::uint64_t* from, std::uint64_t* to, std::int64_t count) {
  const hn::CappedTag<std::uint64_t, 4> tag;
  for (std::int64_t y = 0; y < count; y += static_cast<std::int64_t>(hn::Lanes(tag))) {
    const auto above = hn::LoadU(tag, from + y - 1);
    const auto row = hn::LoadU(tag, from + y);
    const auto below = hn::LoadU(tag, from + y + 1);
    const auto ones = above ^ row ^ below;
    const auto twos = (above & row) | ((above ^ row) & below);
    const auto left = hn::ShiftLeft<1>(ones);
    const auto right = hn::ShiftRight<1>(ones);
    const auto odd = left ^ right ^ ones;
    const auto carry = (left & right) | ((left ^ right) & ones);
    const auto first_one = hn::ShiftLeft<1>(twos) ^ hn::ShiftRight<1>(twos);
    const auto first_two = hn::ShiftLeft<1>(twos) & hn::ShiftRight<1>(twos);
    const auto second_one = twos ^ carry;
    const auto one = first_one ^ second_one;
    const auto two = first_two ^ (twos & carry) ^ (first_one & second_one);
    // Three cells of nine have `odd` and `one`, and four have `two` alone.
    hn::StoreU(hn::AndNot(odd ^ one, (odd ^ two) & (odd | row)), tag, to + y);
  }
}
