#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

#include <array>
#include <vector>

namespace swarlife::cell_hash {
namespace {

constexpr std::uint64_t power(std::uint64_t base, std::uint64_t exponent) {
  std::uint64_t result = 1;
  for (; exponent != 0; exponent /= 2, base = multiply(base, base)) {
    if (exponent % 2 != 0) result = multiply(result, base);
  }
  return result;
}

/// A base to any power, at one multiplication for each hexadecimal digit.
class Powers {
 public:
  constexpr explicit Powers(std::uint64_t base) {
    std::array<std::uint64_t, 2> units{base, power(base, modulus - 2)};
    for (int sign = 0; sign < 2; ++sign) {
      for (auto& place : digits_[sign]) {
        place[0] = 1;
        for (int digit = 1; digit < 16; ++digit)
          place[digit] = multiply(place[digit - 1], units[sign]);
        units[sign] = multiply(place[15], units[sign]);
      }
    }
  }

  [[nodiscard]] std::uint64_t of(std::int64_t exponent) const {
    const auto* place = digits_[exponent < 0 ? 1 : 0].data();
    const auto bits = static_cast<std::uint64_t>(exponent);
    std::uint64_t result = 1;
    for (std::uint64_t left = exponent < 0 ? -bits : bits; left != 0; left /= 16) {
      result = multiply(result, (*place++)[left % 16]);
    }
    return result;
  }

 private:
  std::array<std::array<std::array<std::uint64_t, 16>, 16>, 2> digits_{};  // By sign and place.
};

constexpr Powers across_powers(x_base);
constexpr Powers down_powers(y_base);

/// The hash of each value of each byte of a word.
constexpr auto byte_hashes = [] {
  std::array<std::array<std::uint64_t, 256>, 8> hashes{};
  std::uint64_t cell = 1;
  for (auto& byte : hashes) {
    for (unsigned bit = 1; bit < 256; bit *= 2, cell = multiply(cell, x_base)) {
      for (unsigned rest = 0; rest < bit; ++rest) byte[bit + rest] = add(byte[rest], cell);
    }
  }
  return hashes;
}();

template <class Word>
std::uint64_t of_word(Word word) {
  std::uint64_t sum = 0;  // Eight values below 2^61 cannot overflow.
  for (unsigned byte = 0; byte < sizeof word; ++byte) {
    sum += byte_hashes[byte][word >> (8 * byte) & 0xff];
  }
  return add(sum & modulus, sum >> 61);
}

std::uint64_t of_block(const Block& block) {
  std::uint64_t sum = 0;
  for (int y = block_side - 1; y >= 0; --y) sum = add(multiply(sum, y_base), of_word(block[y]));
  return sum;
}

class TreeHasher {
 public:
  explicit TreeHasher(const Tree& tree) : tree_(tree), known_(tree.nodes.size()) {}

  std::uint64_t hash(NodeId id, int level) {
    if (id == 0) return 0;
    if (level == block_level) return of_block(tree_.leaves[id]);
    if (known_[id] != 0) return known_[id] - 1;
    const Quad& children = tree_.nodes[id];
    const auto [across, down] = move_by_side(level - 1);
    const auto half = [&, across = across](int first) {
      return add(hash(children[first], level - 1),
                 multiply(hash(children[first + 1], level - 1), across));
    };
    const std::uint64_t sum = add(half(0), multiply(half(2), down));
    known_[id] = sum + 1;
    return sum;
  }

 private:
  /// The factors that move a hash 2^level cells across and down.
  std::array<std::uint64_t, 2> move_by_side(std::size_t level) {
    while (moves_.size() <= level) {
      const auto [across, down] = moves_.back();
      moves_.push_back({multiply(across, across), multiply(down, down)});
    }
    return moves_[level];
  }

  const Tree& tree_;
  std::vector<std::uint64_t> known_;  // One more than the hash, so that 0 is unknown.
  std::vector<std::array<std::uint64_t, 2>> moves_{{x_base, y_base}};
};

}  // namespace

std::uint64_t moved(std::uint64_t hash, const BigInt& dx, const BigInt& dy) {
  const auto reduced = [](const BigInt& distance) { return floor_mod(distance, modulus - 1); };
  return moved(hash, {reduced(dx), reduced(dy)});
}

std::uint64_t moved(std::uint64_t hash, Cell move) {
  return multiply(hash, multiply(across_powers.of(move.x), down_powers.of(move.y)));
}

std::uint64_t of_row(std::span<const std::uint64_t> words) {
  constexpr std::uint64_t one_word_across = power(x_base, 64);
  std::uint64_t sum = 0;
  for (std::size_t i = words.size(); i-- > 0;) {
    sum = add(multiply(sum, one_word_across), of_word(words[i]));
  }
  return sum;
}

void BlockSum::add(Cell corner, const Block& block) {
  if (corner.y != last_.y) {
    down_ = multiply(down_, power(y_base, corner.y - last_.y));
    across_ = 1;
    last_.x = 0;
  }
  across_ = multiply(across_, power(x_base, corner.x - last_.x));
  last_ = corner;
  sum_ = cell_hash::add(sum_, multiply(of_block(block), multiply(across_, down_)));
}

std::uint64_t of_tree(const Tree& tree) { return TreeHasher(tree).hash(tree.root, tree.level); }

}  // namespace swarlife::cell_hash
