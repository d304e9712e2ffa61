// One fingerprint for sets that differ only in the names of the colors and the order of the slots.
//
// Such sets have the same least total where `Board::images_have_equal_totals`, so they can share a cache entry. Slots
// and colors are sorted by how often each color stands in each slot, and the fingerprint is that of the set rewritten
// in this order: its canonical form. Whatever the order, the rewritten set is a true image of the set. So a badly
// broken tie can give two equivalent sets different fingerprints, but cannot give unrelated sets the same one.
#pragma once

#include "deep/guess_source.hpp"

namespace mm {

constexpr uint32_t WORTH_CANONICAL_FORM = threshold(8, 3);  // possibilities

// Whether the rules allow this, and the board has few enough colors to sort.
bool has_canonical_forms(const Board& board);

// Each code keeps its weight in the canonical form, so only sets with the same weights on their images share an entry.
Fingerprint canonical_fingerprint(const Set& set);
Fingerprint canonical_fingerprint(const Board& board, const std::vector<Code>& codes);  // for a board without weights

}  // namespace mm
