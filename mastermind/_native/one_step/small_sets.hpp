// Rejects guesses for a small set of possibilities, under any rules. Most positions of a tree are small.
//
// The kernel (simd/small_set_scan.hpp) adds the possibilities to 32 guesses' parts one at a time. A cost never falls as
// codes are added, so it drops the 32 guesses once all are above the limit, usually after a few codes. Only a guess
// that stays within the limit is ranked. That halves the time of a tree with a mark for each slot.
#pragma once

#include "one_step/rank.hpp"

namespace mm {

struct SmallSet {
    static constexpr size_t MAX_CODES = 255;  // so that a byte can count them
    static constexpr size_t CHUNK = 4;        // codes that the kernel adds at once; it may read past the last

    // What a guess must pass to enter the ranking of one goal.
    struct Test {
        std::optional<Floor> floor;
        // What a code adds to a summed cost if it joins a part of 0, 1, ... 15 or more codes. These are lower bounds,
        // in a unit that makes them fit a byte. A pair costs exactly `pair_units`, so most ties are seen as ties.
        uint8_t steps[16] = {};
        Cost pair = 0, pair_units = 0;
        bool largest = false;
        int limit = 0;  // on the sum of the steps, or else on the codes of the largest part; negative if nothing passes
    };

    static bool suits(const Position& position, const Goal* first, const Goal* end);
    SmallSet(const Position& position, const Goal* first, const Goal* end);

    void read_limits();  // from the goals, whose limits only ever fall

    const Board& board;
    const uint32_t size;
    const Goal* const goals;
    std::vector<Test> tests;  // by goal
};

}  // namespace mm
