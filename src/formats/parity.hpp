#pragma once

// An RLE has no word for parity. LifeViewer starts blocks and triangles at its top-left corner, and
// alternating rules as at generation 0, whatever `Pos` and `Gen` say. Golly, which knows only
// triangles, goes by the coordinates, as swarlife does. So an RLE is written in a way on which all
// agree, and one that is read is brought into that form.

#include "swarlife/io.hpp"

namespace swarlife {

/// The box, grown up and to the left until a block or a triangle that points down starts there.
Box box_in_phase(Box box, const Document& document);

/// The move, of at most one cell, after which an RLE with this box runs as its author saw it.
/// `is_placed` says that it has `Pos`. Throws Error if the grid has no room for that.
Cell move_into_phase(const Box& box, bool is_placed, const Document& document);

/// The document's rule, with its halves swapped if it has two and the generation is odd.
Rule rule_in_turn(const Document& document);

}  // namespace swarlife
