// The pegs that some codes share with each multiset that a guess may have: a row for each code, and a lane for each
// multiset. The codes of a family (see one_step/families.hpp) have the same row.
//
// The number of shared pegs is blacks plus whites, for any arrangement of the multiset. The codes that share t pegs
// fall into at most t + 1 parts. If they did so evenly, the guess would have its least possible lower bound (see
// table.hpp). One pass over a set's rows gives that bound for 32 multisets at once, and the least of all is the set's
// *rough bound*.
//
// The lanes are sorted by the most parts that each multiset could make of all the codes. It makes no more of a subset,
// so a pass can stop where that number becomes too small.
#pragma once

#include "deep/guess_source.hpp"

namespace mm {

// Whether the `used` colors among some exchangeable ones are the first few. Any other multiset has an earlier image.
inline bool uses_first(ColorBits used, ColorBits exchangeable) {
    const ColorBits unused = exchangeable & ~used, first_unused = unused & (0 - unused);
    return !first_unused || (used & exchangeable) < first_unused;
}

// The same for the colors that no code holds. Where a guess may repeat colors, one of them stands for all.
inline bool uses_first_absent(const Board& board, ColorBits used, ColorBits absent) {
    const ColorBits after_first = absent & (absent - 1);
    return board.guesses_repeat() ? !(used & after_first) : uses_first(used, absent);
}

// A set's rows, for the kernel (simd/multiset_bounds.hpp). The kernel gives a lower bound as an *excess*: how far it is
// above 2 * count - 1, the least total of any set of that size. An excess stops at 255.
struct MultisetRows {
    static constexpr int MAX_SLOTS = 8;  // so that a byte has a bit for each number of blacks
    static constexpr size_t MAX_CODES = 255;
    static constexpr size_t AT_ONCE = 2;  // blocks; the length of a row is a multiple of this

    struct Layout {
        int slots, branching;
        size_t blocks;
        const uint8_t* most_parts;  // by block: the most parts that any of its multisets could make
    } layout;
    size_t count;
    const Plane* of[MAX_CODES];
};

class MultisetTable {
public:
    static constexpr size_t MAX_BLOCKS = 512;  // of multisets

    // Leaves out the multisets that have an earlier image because of colors that no code holds.
    MultisetTable(const Board& board, const std::vector<Code>& codes, Control& control);

    size_t lanes() const { return multisets_.size(); }
    const Multiset& multiset(size_t lane) const { return *multisets_[lane]; }
    int most_parts() const { return most_parts_[0]; }  // no guess makes more, the win included
    MultisetRows rows_of(const Set& set) const;        // for at most MAX_CODES codes

private:
    std::vector<uint16_t> sort_lanes(const Board& board, const std::vector<Plane>& sizes, ColorBits absent);

    std::vector<const Multiset*> multisets_;  // by lane
    std::vector<uint8_t> most_parts_;         // by block
    std::vector<Plane> rows_;
    std::vector<uint32_t> starts_;  // by code: where its row starts
};

}  // namespace mm
