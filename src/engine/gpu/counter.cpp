#include "engine/gpu/counter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "engine/gpu/tiling.hpp"
#include "pattern/cell_hash.hpp"
#include "support/numbers.hpp"

namespace swarlife::gpu {
namespace {

struct ThreadsCount {
  std::uint64_t hash;  // From its first row and column, and not fully reduced.
  std::uint32_t population;
  std::uint32_t columns;  // Its words, ORed.
  std::uint32_t top;
  std::uint32_t end;
};

constexpr int counting_warps = 4;
constexpr std::size_t byte_hash_count = std::size_t{4} * 256;

// The hash follows Horner's rule from the last row up. Modulo 2^61 - 1, bit 61 counts as bit 0.
constexpr const char* counting_code = R"(.version 6.0
.target sm_50
.address_size 64
.visible .entry run(.param .u64 board, .param .u64 results, .param .u64 byte_hashes,
    .param .u64 y_base, .param .u32 width, .param .u32 height, .param .u32 pitch,
    .param .u32 words, .param .u32 rows, .param .u32 threads)
{
.reg .pred %p;
.reg .b64 %board, %byte_hashes, %y_base, %address, %hash, %low, %high;
.reg .b32 %thread, %word, %first, %row, %pitch, %outside, %cells, %a, %b;
.reg .b32 %population, %columns, %top, %end;
mov.u32 %thread, %ctaid.x;
mov.u32 %a, %ntid.y;
mov.u32 %b, %tid.y;
mad.lo.u32 %thread, %thread, %a, %b;
mov.u32 %b, %tid.x;
mad.lo.u32 %thread, %thread, 32, %b;
ld.param.u32 %a, [threads];
setp.lt.u32 %p, %thread, %a;
@!%p bra done;
ld.param.u32 %a, [words];
rem.u32 %word, %thread, %a;
div.u32 %first, %thread, %a;
ld.param.u32 %a, [rows];
mul.lo.u32 %first, %first, %a;
add.u32 %row, %first, %a;
ld.param.u32 %a, [height];
min.u32 %row, %row, %a;
ld.param.u32 %a, [width];
shl.b32 %b, %word, 5;
sub.u32 %a, %a, %b;
shl.b32 %outside, 0xffffffff, %a;
ld.param.u64 %board, [board];
mad.wide.u32 %board, %word, 4, %board;
ld.param.u32 %pitch, [pitch];
ld.param.u64 %byte_hashes, [byte_hashes];
ld.param.u64 %y_base, [y_base];
mov.b64 %hash, 0;
mov.b32 %population, 0;
mov.b32 %columns, 0;
mov.b32 %top, 0;
mov.b32 %end, 0;

next_row:
mov.b32 %b, %row;
sub.u32 %row, %row, 1;
mad.wide.u32 %address, %row, %pitch, %board;
ld.global.nc.u32 %cells, [%address];
lop3.b32 %cells, %cells, %outside, %outside, 0x30;
lop3.b32 %columns, %columns, %cells, %cells, 0xfc;
popc.b32 %a, %cells;
add.u32 %population, %population, %a;
setp.ne.u32 %p, %cells, 0;
@%p mov.b32 %top, %row;
@%p max.s32 %end, %end, %b;
mul.lo.u64 %low, %hash, %y_base;
mul.hi.u64 %high, %hash, %y_base;
and.b64 %hash, %low, 0x1fffffffffffffff;
shr.u64 %low, %low, 61;
shl.b64 %high, %high, 3;
add.u64 %hash, %hash, %low;
add.u64 %hash, %hash, %high;
mov.b32 %b, 0;
next_byte:
and.b32 %a, %cells, 255;
add.u32 %a, %a, %b;
mad.wide.u32 %address, %a, 8, %byte_hashes;
ld.global.nc.u64 %low, [%address];
add.u64 %hash, %hash, %low;
shr.u32 %cells, %cells, 8;
add.u32 %b, %b, 256;
setp.lt.u32 %p, %b, 1024;
@%p bra next_byte;
shr.u64 %low, %hash, 61;
and.b64 %hash, %hash, 0x1fffffffffffffff;
add.u64 %hash, %hash, %low;
setp.ne.u32 %p, %row, %first;
@%p bra next_row;

ld.param.u64 %address, [results];
mad.wide.u32 %address, %thread, 24, %address;
st.global.u64 [%address], %hash;
st.global.u32 [%address+8], %population;
st.global.u32 [%address+12], %columns;
st.global.u32 [%address+16], %top;
st.global.u32 [%address+20], %end;
done:
ret;
}
)";

/// Enough threads keep the memory busy, and each one's result takes the processor's time.
std::int64_t rows_for_a_thread(std::int64_t words, std::int64_t height) {
  constexpr std::int64_t enough_threads = 1 << 15;
  constexpr std::int64_t least_rows = 64;
  return std::max(height / std::max<std::int64_t>(enough_threads / words, 1), least_rows);
}

}  // namespace

Counter::Counter(std::int64_t width, std::int64_t height, std::int64_t pitch)
    : width_(width),
      height_(height),
      pitch_(pitch),
      words_(ceil_div(width, word_cells)),
      rows_(rows_for_a_thread(words_, height)),
      threads_(words_ * ceil_div(height, rows_)),
      function_(counting_code),
      byte_hashes_(byte_hash_count * sizeof(std::uint64_t), "counting cells"),
      results_(threads_ * sizeof(ThreadsCount), "counting cells") {
  std::array<std::uint64_t, byte_hash_count> hashes{};
  for (std::uint64_t i = 0; i < hashes.size(); ++i) {
    hashes[i] = cell_hash::of_row(std::array{i % 256 << i / 256 * 8});
  }
  byte_hashes_.write(0, std::as_bytes(std::span(hashes)));
}

BoardCount Counter::count(std::int64_t board) const {
  function_.launch(ceil_div(threads_, std::int64_t{counting_warps} * Function::warp_lanes),
                   counting_warps,
                   {board, results_.address(), byte_hashes_.address(), cell_hash::y_base, width_,
                    height_, pitch_, words_, rows_, threads_});
  std::vector<ThreadsCount> parts(threads_);
  results_.read(0, std::as_writable_bytes(std::span(parts)));
  const std::uint64_t one_word_across = cell_hash::moved(1, {word_cells, 0});
  BoardCount total;
  for (std::int64_t first = 0; first < threads_; first += words_) {
    std::uint64_t hash = 0;
    for (std::int64_t word = words_ - 1; word >= 0; --word) {
      const ThreadsCount& part = parts[first + word];
      hash = cell_hash::add(cell_hash::multiply(hash, one_word_across),
                            part.hash % cell_hash::modulus);
      if (part.columns == 0) continue;
      const int left = std::countr_zero(part.columns);
      const int end = word_cells - std::countl_zero(part.columns);
      total.add(
          {part.population, {word * word_cells + left, part.top, end - left, part.end - part.top}});
    }
    total.hash = cell_hash::add(total.hash, cell_hash::moved(hash, {0, first / words_ * rows_}));
  }
  return total;
}

}  // namespace swarlife::gpu
