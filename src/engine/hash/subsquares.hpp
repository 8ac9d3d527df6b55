#pragma once

// The overlapping squares that each node of a group is cut into.

#include <span>

#include "engine/hash/batch.hpp"

namespace swarlife {

/// A square to advance, and the node that keeps its result: itself, or a note.
struct Task {
  NodeId square;
  NodeId holder;
};

/// The five squares that overlap a node's children: north, west, centre, east and south.
inline void list_between(const Interner<Node>& nodes, const Quad& children, Quad* out) {
  const auto [a, b, c, d] = std::array{nodes[children[0]].key, nodes[children[1]].key,
                                       nodes[children[2]].key, nodes[children[3]].key};
  out[0] = {a[1], b[0], a[3], b[2]};
  out[1] = {a[2], a[3], c[0], c[1]};
  out[2] = {a[3], b[2], c[1], d[0]};
  out[3] = {b[2], b[3], d[0], d[1]};
  out[4] = {c[1], d[0], c[3], d[2]};
}

// The nine squares of a node are listed as its four children, then the five between them.
template <bool Shared>
void list_nine_squares(Batch<Shared>& batch, const Interner<Node>& nodes,
                       std::span<const Task> group) {
  Quad* out = batch.quads(9 * group.size()).data();
  for (const Task& task : group) {
    const Quad children = nodes[task.square].key;
    for (const NodeId child : children) *out++ = nodes[child].key;
    list_between(nodes, children, out);
    out += 5;
  }
}

template <bool Shared>
void join_nine_squares(Batch<Shared>& batch, const Interner<Node>& nodes,
                       std::span<const Task> group, std::span<Task> nines, std::span<NodeId> ids) {
  Quad* const between = batch.quads(5 * group.size()).data();
  for (std::size_t i = 0; i < group.size(); ++i) {
    list_between(nodes, nodes[group[i].square].key, between + 5 * i);
  }
  batch.join(ids.first(5 * group.size()));
  Task* out = nines.data();
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const NodeId child : nodes[group[i].square].key) *out++ = {child, child};
    for (const NodeId id : ids.subspan(5 * i, 5)) *out++ = {id, id};
  }
}

/// Overwrites `nines`.
template <bool Shared>
void join_four_squares(Batch<Shared>& batch, std::span<NodeId> nines, std::span<Task> fours) {
  enum Ninth : std::uint8_t { nw, ne, sw, se, north, west, centre, east, south };
  Quad* out = batch.quads(fours.size()).data();
  for (const NodeId* n = nines.data(); n != nines.data() + nines.size(); n += 9) {
    *out++ = {n[nw], n[north], n[west], n[centre]};
    *out++ = {n[north], n[ne], n[centre], n[east]};
    *out++ = {n[west], n[centre], n[sw], n[south]};
    *out++ = {n[centre], n[east], n[south], n[se]};
  }
  batch.join(nines.first(fours.size()));
  for (std::size_t i = 0; i < fours.size(); ++i) fours[i] = {nines[i], nines[i]};
}

}  // namespace swarlife
