#include "pattern/cell_hash.hpp"

#include <array>
#include <vector>

#include "pattern/fold.hpp"
#include "support/numbers.hpp"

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

std::uint64_t of_block(const Block& block) {
  std::uint64_t sum = 0;
  for (int y = block_side - 1; y >= 0; --y) sum = add(multiply(sum, y_base), of_word(block[y]));
  return sum;
}

std::uint64_t of_tree(const Tree& tree) {
  // For each level, the factors that move a hash by its side across and down.
  std::vector<std::array<std::uint64_t, 2>> moves{{x_base, y_base}};
  while (std::ssize(moves) < tree.level) {
    const auto [across, down] = moves.back();
    moves.push_back({multiply(across, across), multiply(down, down)});
  }
  return folded<std::uint64_t>(
      tree, Remember::nodes, [&](NodeId leaf) { return of_block(tree.leaves[leaf]); },
      [&](const auto& parts, int level) {
        const auto [across, down] = moves[level - 1];
        const std::uint64_t lower = add(parts[2], multiply(parts[3], across));
        return add(add(parts[0], multiply(parts[1], across)), multiply(lower, down));
      });
}

}  // namespace swarlife::cell_hash
