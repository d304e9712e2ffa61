// Ranks guesses for a small set of possibilities, under any rules without weights. Most positions of a tree are small.
//
// The kernel (simd/small_set_ranker.hpp) adds the possibilities to 32 guesses' parts one at a time. A cost never falls
// as codes are added, so it drops the 32 guesses once all are above the ranking's limit, usually after a few codes.
// Only a guess that stays within the limit is ranked exactly. Beside a `ResponseTable` for every set, that
// halves the time of a tree with a mark for each slot.
#pragma once

#include "one_step/batches.hpp"
#include "one_step/rank.hpp"

namespace mm {

struct SmallSet {
    static constexpr size_t MAX_CODES = 255;  // so that a byte can count them

    // What a code adds to a summed cost if it joins a part of 0, 1, ... 15 or more codes. These are lower bounds, in a
    // unit that makes them fit a byte. A pair of codes costs exactly `of[1]` units, so most ties are seen as ties.
    struct Steps {
        uint8_t of[16];
    };

    static bool suits(const Position& position);
    SmallSet(const Position& position, Goal* first, Goal* end);

    // The highest cost, in the unit of `Steps`, with which a guess that is still to come would enter a goal's ranking.
    // It is negative if there is none.
    int limit(size_t goal) const;

    // Offers one guess of a batch to each goal. The guess's lane of `joined` holds, for each code, the number of
    // earlier codes in its part.
    void offer(const Batch& batch, size_t index, const Plane* joined, bool possible);

    const Board& board;
    const size_t size;
    Goal* const goals;
    const size_t goal_count;
    Pegs secrets[MAX_CODES];
    Steps steps[Measure::MOST];
};

}  // namespace mm
