#include "swarlife/identify.hpp"

#include <algorithm>

namespace swarlife {

std::string speed_text(const Motion& motion) {
  const BigInt common = gcd(gcd(motion.dx, motion.dy), motion.period);
  const BigInt across = abs(motion.dx) / common;
  const BigInt down = abs(motion.dy) / common;
  const BigInt period = motion.period / common;
  const BigInt& major = std::max(across, down);
  const BigInt& minor = std::min(across, down);
  const std::string fraction = period == 1 ? "c" : "c/" + period.get_str();
  if (minor != 0 && minor != major) {
    return "(" + major.get_str() + "," + minor.get_str() + ")" + fraction;
  }
  return (major == 1 ? "" : major.get_str()) + fraction +
         (minor == 0 ? " orthogonal" : " diagonal");
}

}  // namespace swarlife
