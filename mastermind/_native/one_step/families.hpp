// The possibilities of a multiset search (see multiset_search.hpp), sorted into families: codes with the same multiset
// of colors.
//
// Any guess gets the same total of blacks plus whites from every member of a family, so that total is computed once for
// the family. Clues leave few families: about 5 among 14 possibilities of a 6×10 board, and 80 among 1,000.
#pragma once

#include <vector>

#include "board/position.hpp"

namespace mm {

struct Families {
    static constexpr uint32_t MAX_SIZE = 248;  // so that a byte can count it; a larger family is divided
    static constexpr uint32_t FEW_CODES = 32;
    static constexpr int ROW = 16;
    static constexpr int DIGIT_BITS = 5;  // so that a byte can add up a digit of eight weights

    struct Family {
        uint32_t size;
        uint32_t octets;   // the row of `octets` at which its first octet begins
        uint32_t members;  // a bit for each of its members, if the position has at most FEW_CODES
        uint32_t weight;   // of its members
    };

    // `weights` are those of the position, or empty to ignore any weights.
    Families(const Position& position, const std::vector<uint32_t>& weights, bool count_colors, Control& control);

    // By family and then by block of the board's multisets: the total that each multiset gets. Unless `sizes` is null,
    // also adds up each multiset's groups there, to 255 at most. It is indexed by block and then by total.
    std::vector<Plane> totals(const Board& board, Plane* sizes, Control& control) const;

    Code varying = 0;  // as a code, it has a color above zero in each slot where the possibilities differ
    std::vector<Family> list;
    std::vector<uint64_t> places;       // for each possibility, its family, and in the low byte its index there
    std::vector<uint16_t> occurrences;  // for each family, the `slots` occurrences (see `Board`) that it has

    // An octet is eight members of a family, stored as lookup tables. It has a row for each slot. The row has a byte
    // for each color, with a bit for each member that has this color in this slot. With more than ROW colors, that row
    // is indexed by the low four bits of a color, and a second row by the high four bits.
    //
    // With weights, two more rows follow for each digit of the weights. They are indexed by the bits of the first four
    // members and of the last four, and hold the sum of those members' digits.
    const bool two_rows;
    const int digits;  // zero without weights
    const uint32_t color_rows, octet_rows;
    std::vector<uint8_t> octets;

    // `color_counts` holds, by family, color and slot, the weight of the members with that color in that slot. A slot
    // in which all possibilities agree splits nothing, and is left at zero. The table is empty unless it was asked for
    // and is small enough.
    static constexpr int counts_row(int slots) { return (slots + 7) / 8 * 8; }
    std::vector<float> color_counts;
};

}  // namespace mm
