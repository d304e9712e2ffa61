// The shape of a multiset is how often each of its colors occurs, in order: aabc and ccdf have the shape 2, 1, 1.
//
// This lists the arrangements of a shape, in order. A peg is written as a kind: the index of its
// color among the different colors of the multiset. So one list serves every multiset of that shape, and because kinds
// are in the order of the colors, the arrangements are in order of code.
#pragma once

#include <vector>

#include "board/code.hpp"

namespace mm {

constexpr int MAX_KINDS = 12;  // the most different colors in one code, on any board of up to MAX_CODES codes

struct Shape {
    static constexpr int SPANNED_PEGS = 7;  // a shape with more pegs has no `spans`
    static constexpr uint32_t SPAN = 8 * LANES, MAX_SPANS = 5040 / SPAN + 1;

    // The most pegs of a shape with so many kinds. Such a shape has at most 13,000 arrangements.
    static int most_pegs(int kinds) {
        constexpr int MOST[] = {0, 16, 16, 11, 9, 8, 8};
        return kinds < int(std::size(MOST)) ? MOST[kinds] : SPANNED_PEGS;
    }

    // Bit i of `starts` is set if peg i of the sorted multiset is the first of its color. The bit
    // above the last peg is set too.
    static const Shape& get(uint32_t starts);

    // SPAN arrangements, with a bit for each. `filled` has the bits that are in use.
    struct Span {
        Plane filled;
        Plane has[SPANNED_PEGS]
                 [SPANNED_PEGS + 1];  // by slot and kind; the last kind stands for any other color, and is empty
    };

    uint32_t count;
    std::vector<Plane> planes;  // in blocks
    std::vector<Span> spans;
};

}  // namespace mm
