// A thread holds 32 columns of two bands of rows, half a tile apart. Each line of both is mixed
// into a word of even columns and a word of odd ones:
//
//   upper band   a0 a1 a2 a3 ...         even   a0 b0 a2 b2 ...
//   lower band   b0 b1 b2 b3 ...         odd    a1 b1 a3 b3 ...
//
// Each word then has its neighbours on one side in the other, and needs one shift rather than two.

#include "engine/gpu/step_code.hpp"

#include <fmt/format.h>

#include <iterator>
#include <vector>

#include "engine/gpu/tiling.hpp"

namespace swarlife::gpu {
namespace {

// `edges` has each warp's first and last line, and a second copy for the next generation.
constexpr std::string_view step_start = R"(.version 6.0
.target sm_50
.address_size 64
.visible .entry run(.param .u64 from, .param .u64 to, .param .u32 width, .param .u32 height,
    .param .u32 pitch, .param .u32 words, .param .u32 tiles_across, .param .u32 left,
    .param .u32 above, .param .u32 generations, .param .u32 parity)
.maxntid 32, {most_warps}, 1
{{
.shared .align 4 .b8 edges[16384];
.reg .pred %p;
.reg .b64 %from, %to, %address;
.reg .b32 %width, %height, %pitch, %generations, %parity, %lane, %warp, %warps, %word, %top;
.reg .b32 %band_rows, %own_rows, %y<2>, %shift, %row, %a, %b, %copy, %own_edge, %upper_edge;
.reg .b32 %lower_edge, %twice_height, %is_first, %is_last, %columns<2>, %rows<{row_masks}>, %cells<{cells}>;
.reg .b32 %s<{signals}>;
ld.param.u64 %from, [from];
ld.param.u64 %to, [to];
ld.param.u32 %width, [width];
ld.param.u32 %height, [height];
ld.param.u32 %pitch, [pitch];
ld.param.u32 %generations, [generations];
ld.param.u32 %parity, [parity];
mov.u32 %lane, %tid.x;
mov.u32 %warp, %tid.y;
mov.u32 %warps, %ntid.y;

// The thread's place on the board. Its word counts from the one before the first.
mov.u32 %a, %ctaid.x;
ld.param.u32 %b, [tiles_across];
rem.u32 %word, %a, %b;
mad.lo.u32 %word, %word, {own_words}, %lane;
mul.lo.u32 %band_rows, %warps, {lines};
sub.u32 %own_rows, %band_rows, %generations;
shl.b32 %own_rows, %own_rows, 1;
div.u32 %top, %a, %b;
mul.lo.u32 %top, %top, %own_rows;
mad.lo.u32 %y0, %warp, {lines}, %top;
sub.u32 %y0, %y0, %generations;
add.u32 %y1, %y0, %band_rows;
ld.param.u32 %a, [left];
mad.lo.u32 %a, %word, 32, %a;
rem.u32 %shift, %a, %width;
shr.u32 %a, %shift, 5;
mad.wide.u32 %from, %a, 4, %from;
sub.u32 %word, %word, 1;

// The warps above and below. The lower band goes on from the end of the upper one.
mov.u32 %copy, 0;
mov.u32 %b, edges;
mad.lo.u32 %b, %lane, 4, %b;
mad.lo.u32 %own_edge, %warp, 128, %b;
setp.eq.u32 %p, %warp, 0;
selp.u32 %is_first, 1, 0, %p;
selp.u32 %a, %warps, %warp, %p;
sub.u32 %a, %a, 1;
mad.lo.u32 %upper_edge, %a, 128, %b;
add.u32 %a, %warp, 1;
setp.eq.u32 %p, %a, %warps;
selp.u32 %is_last, 1, 0, %p;
selp.u32 %a, 0, %a, %p;
mad.lo.u32 %lower_edge, %a, 128, %b;
)";

constexpr std::string_view start_of_band = R"(ld.param.u32 %row, [above];
add.u32 %row, %row, %generations;
add.u32 %row, %row, %y{0};
rem.u32 %row, %row, %height;
)";

constexpr std::string_view next_row = R"(add.u32 %row, %row, 1;
setp.eq.u32 %p, %row, %height;
selp.u32 %row, 0, %row, %p;
)";

constexpr std::string_view load_word = R"(mad.wide.u32 %address, %row, %pitch, %from;
ld.global.nc.u32 %cells{0}, [%address];
)";

constexpr std::string_view load_rest_of_word = R"(mad.wide.u32 %address, %row, %pitch, %from;
ld.global.nc.u32 %a, [%address+4];
shf.r.wrap.b32 %cells{0}, %cells{0}, %a, %shift;
)";

/// Its own inverse. The gate 0xe4 takes its first input where the third is set, else the second.
constexpr std::string_view mix_words = R"(shl.b32 %a, {1}, 1;
shr.u32 %b, {0}, 1;
lop3.b32 {0}, {0}, %a, 0x55555555, 0xe4;
lop3.b32 {1}, %b, {1}, 0x55555555, 0xe4;
)";

/// A bit for each of 32 places from {1} on that lies from 0 to before {2}. Long shifts give 0.
constexpr std::string_view places_inside = R"(sub.u32 %a, {2}, {1};
max.s32 %a, %a, 0;
shl.b32 %a, 0xffffffff, %a;
sub.u32 %b, 0, {1};
max.s32 %b, %b, 0;
shl.b32 %b, 0xffffffff, %b;
lop3.b32 {0}, %a, %b, %b, 0x0c;
)";

/// The line's two bits are repeated all along a word.
constexpr std::string_view erase_outside_line = R"(shl.b32 %a, %rows{0}, {1};
shr.u32 %a, %a, 30;
mul.lo.u32 %a, %a, 0x55555555;
lop3.b32 %cells{2}, %cells{2}, %a, %columns0, 0x80;
lop3.b32 %cells{3}, %cells{3}, %a, %columns1, 0x80;
)";

/// {0} and {1} are the last line's words. The lines above and below follow them.
constexpr std::string_view exchange_edges = R"(add.u32 %a, %own_edge, %copy;
st.shared.u32 [%a], %cells0;
st.shared.u32 [%a+2048], %cells1;
st.shared.u32 [%a+4096], %cells{0};
st.shared.u32 [%a+6144], %cells{1};
bar.sync 0;
add.u32 %a, %upper_edge, %copy;
ld.shared.u32 %cells{2}, [%a+4096];
ld.shared.u32 %cells{3}, [%a+6144];
shl.b32 %cells{2}, %cells{2}, %is_first;
shl.b32 %cells{3}, %cells{3}, %is_first;
add.u32 %a, %lower_edge, %copy;
ld.shared.u32 %cells{4}, [%a];
ld.shared.u32 %cells{5}, [%a+2048];
shr.u32 %cells{4}, %cells{4}, %is_last;
shr.u32 %cells{5}, %cells{5}, %is_last;
xor.b32 %copy, %copy, 8192;
)";

/// From a line's even word {0} and odd word {1}: the west, middle and east of each.
constexpr std::string_view read_line = R"(shfl.sync.up.b32 %a, %cells{1}, 1, 0, 0xffffffff;
shf.l.wrap.b32 %s{2}, %a, %cells{1}, 2;
mov.b32 %s{3}, %cells{0};
mov.b32 %s{4}, %cells{0};
mov.b32 %s{5}, %cells{1};
mov.b32 %s{6}, %cells{1};
shfl.sync.down.b32 %a, %cells{0}, 1, 31, 0xffffffff;
shf.r.wrap.b32 %s{7}, %cells{0}, %a, 2;
)";

/// Leaves no rows to a thread on the rim or past the board.
constexpr std::string_view start_of_store = R"(sub.u32 %a, %height, %top;
min.u32 %own_rows, %own_rows, %a;
sub.u32 %a, %lane, 1;
setp.lt.u32 %p, %a, {0};
selp.u32 %own_rows, %own_rows, 0, %p;
ld.param.u32 %a, [words];
setp.lt.u32 %p, %word, %a;
selp.u32 %own_rows, %own_rows, 0, %p;
mad.wide.u32 %to, %word, 4, %to;
)";

constexpr std::string_view store_word = R"(add.u32 %row, %y{0}, {1};
sub.u32 %a, %row, %top;
setp.lt.u32 %p, %a, %own_rows;
mad.wide.u32 %address, %row, %pitch, %to;
@%p st.global.u32 [%address], %cells{2};
)";

/// Words 2i and 2i + 1 of `%cells` are line i. Signal n is `%s` 2n for even columns and 2n + 1 for
/// odd ones.
class StepWriter {
 public:
  explicit StepWriter(std::span<const ColumnGates> columns)
      : columns_(columns), lines_(static_cast<int>(columns[0].outputs.size())) {}

  std::string code(bool wraps) && {
    const std::size_t most_gates =
        std::max(columns_.front().gates.size(), columns_.back().gates.size());
    write(step_start, fmt::arg("most_warps", Tiling::most_warps),
          fmt::arg("own_words", Tiling::own_words), fmt::arg("lines", lines_),
          fmt::arg("row_masks", row_masks()), fmt::arg("cells", 2 * (lines_ + 2)),
          fmt::arg("signals", 2 * (columns_[0].inputs + most_gates)));
    load();
    if (!wraps) find_outside();
    write("next_generation:\n");
    if (!wraps) erase_outside();
    write("setp.eq.u32 %p, %generations, 0;\n@%p bra.uni store;\n");
    write("sub.u32 %generations, %generations, 1;\n");
    const int last = 2 * (lines_ - 1);
    write(exchange_edges, last, last + 1, last + 2, last + 3, last + 4, last + 5);
    if (columns_.size() > 1) {
      write("xor.b32 %parity, %parity, 1;\nsetp.ne.u32 %p, %parity, 0;\n@%p bra.uni from_even;\n");
      step(columns_[1]);
      write("from_even:\n");
    }
    step(columns_[0]);
    write("store:\n");
    store();
    write("ret;\n}}\n");
    return std::move(text_);
  }

 private:
  void write(std::string_view format, const auto&... arguments) {
    text_ += fmt::vformat(format, fmt::make_format_args(arguments...));
  }

  /// Each has a bit for both bands of so many lines.
  static constexpr int lines_in_a_mask = 16;
  [[nodiscard]] int row_masks() const { return (lines_ - 1) / lines_in_a_mask + 1; }

  void mix_bands() {
    for (int line = 0; line < lines_; ++line) {
      write(mix_words, fmt::format("%cells{}", 2 * line), fmt::format("%cells{}", 2 * line + 1));
    }
  }

  void for_each_row(std::string_view code) {
    for (const int band : {0, 1}) {
      write(start_of_band, band);
      for (int line = 0; line < lines_; ++line) {
        write(code, 2 * line + band);
        write(next_row);
      }
    }
  }

  /// Only past the edge of a torus can a thread's cells lie in two words.
  void load() {
    for_each_row(load_word);
    write("and.b32 %shift, %shift, 31;\nsetp.eq.u32 %p, %shift, 0;\n@%p bra loaded;\n");
    for_each_row(load_rest_of_word);
    write("loaded:\n");
    mix_bands();
  }

  /// A plane is loaded as a torus, and what lies outside it is erased before each generation.
  void find_outside() {
    write("shl.b32 %row, %word, 5;\n");
    write(places_inside, "%columns0", "%row", "%width");
    write("mov.b32 %columns1, %columns0;\n");
    write(mix_words, "%columns0", "%columns1");
    write("shl.b32 %twice_height, %height, 1;\n");
    for (int mask = 0; mask < row_masks(); ++mask) {
      for (const int band : {0, 1}) {
        write("mad.lo.u32 %row, %y{}, 2, {};\n", band, 2 * lines_in_a_mask * mask);
        write(places_inside, band == 0 ? "%shift" : "%row", "%row", "%twice_height");
      }
      write("lop3.b32 %rows{}, %shift, %row, 0x55555555, 0xe4;\n", mask);
    }
  }

  void erase_outside() {
    write("and.b32 %a, %columns0, %columns1;\n");
    for (int mask = 0; mask < row_masks(); ++mask) write("and.b32 %a, %a, %rows{};\n", mask);
    write("setp.eq.u32 %p, %a, 0xffffffff;\n@%p bra inside;\n");
    for (int line = 0; line < lines_; ++line) {
      write(erase_outside_line, line / lines_in_a_mask, 30 - line % lines_in_a_mask * 2, 2 * line,
            2 * line + 1);
    }
    write("inside:\n");
  }

  void step(const ColumnGates& column) {
    int rows_read = 0;
    const auto read_up_to = [&](int signal) {
      for (; signal < column.inputs && rows_read <= signal / 3; ++rows_read) {
        const int line = rows_read == 0 ? lines_ : rows_read > lines_ ? lines_ + 1 : rows_read - 1;
        const int first = 6 * rows_read;
        write(read_line, 2 * line, 2 * line + 1, first, first + 1, first + 2, first + 3, first + 4,
              first + 5);
      }
    };
    int signal = column.inputs;
    for (int line = 0; line < lines_; ++line) {
      for (; signal <= column.outputs[line]; ++signal) {
        const auto& [truth, operands] = column.gates[signal - column.inputs];
        for (const int operand : operands) read_up_to(operand);
        for (const int odd : {0, 1}) {
          write("lop3.b32 %s{}, %s{}, %s{}, %s{}, {};\n", 2 * signal + odd, 2 * operands[0] + odd,
                2 * operands[1] + odd, 2 * operands[2] + odd, truth);
        }
      }
      read_up_to(column.outputs[line]);
      read_up_to(3 * (line + 1));
      for (const int odd : {0, 1}) {
        write("mov.b32 %cells{}, %s{};\n", 2 * line + odd, 2 * column.outputs[line] + odd);
      }
      // Left alone, the driver's compiler may start on all lines at once and run out of registers.
      // A branch that is never taken keeps it to a few.
      constexpr int lines_at_once = 8;
      if ((line + 1) % lines_at_once == 0 && line + 1 < lines_)
        write("setp.eq.u32 %p, %generations, {};\n@%p bra.uni store;\n", word_cells + line);
    }
    write("bra.uni next_generation;\n");
  }

  void store() {
    mix_bands();
    write(start_of_store, Tiling::own_words);
    for (int word = 0; word < 2 * lines_; ++word) write(store_word, word % 2, word / 2, word);
  }

  std::span<const ColumnGates> columns_;
  int lines_;
  std::string text_;
};

}  // namespace

std::string step_code(std::span<const ColumnGates> columns, bool wraps) {
  return StepWriter(columns).code(wraps);
}

}  // namespace swarlife::gpu
