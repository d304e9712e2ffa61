// The shape of a multiset is how often each of its colors occurs, in order: aabc and ccdf have the shape 2, 1, 1.
//
// This lists the arrangements of a shape, in order. A peg is written as a kind: the index of its
// color among the different colors of the multiset. So one list serves every multiset of that shape, and because kinds
// are in the order of the colors, the arrangements are in order of code.
#pragma once

#include <vector>

#include "board/board.hpp"

namespace mm {

constexpr int MAX_KINDS = 12;  // the most different colors in one code, on any board of up to MAX_CODES codes

struct Shape {
    static constexpr int KINDS = 7;  // the most of a shape; so every multiset of up to seven pegs has one
    static constexpr uint32_t SPAN = 8 * LANES, MAX_SPANS = 13'000 / SPAN + 1;

    // The most pegs of a shape with so many kinds. Such a shape has at most 13,000 arrangements.
    static int most_pegs(int kinds) {
        constexpr int MOST[] = {0, 16, 16, 11, 9, 8, 8};
        return kinds < int(std::size(MOST)) ? MOST[kinds] : KINDS;
    }

    // Bit i of `starts` is set if peg i of the sorted multiset is the first of its color. The bit
    // above the last peg is set too.
    static const Shape& get(uint32_t starts);

    // A span is SPAN arrangements, with a bit for each. Its first plane has the bits that are in use. Then comes a
    // plane for each slot and kind. The last kind of a slot stands for any other color, and is empty.
    static constexpr size_t plane_in_span(int slot, int kind) { return size_t(1 + slot * (KINDS + 1) + kind); }

    // The arrangement with this index, in the colors of a multiset of this shape.
    Code code_at(const Board& board, const Multiset& multiset, uint32_t index) const {
        const Plane* const block = &planes[index / LANES * board.slots];
        Code code = 0;
        for (int slot = 0; slot < board.slots; ++slot)
            code = code << board.bits | uint8_t(multiset.colors >> 8 * block[slot].lane[index % LANES]);
        return code;
    }

    uint32_t count;
    std::vector<Plane> planes;  // in blocks
    std::vector<Plane> spans;
};

}  // namespace mm
