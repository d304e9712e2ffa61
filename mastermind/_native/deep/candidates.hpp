// The guesses of one set, in the order in which the deep search tries them.
//
// A good guess that is tried early lowers the budget for all the others. The order affects only the time, because every
// guess whose lower bound is below the budget is still tried.
#pragma once

#include "deep/guess_source.hpp"

namespace mm {

// A guess worth trying, and what its part sizes say about it. `estimate` is its cost by the measure `entropy`.
struct Candidate {
    Guess guess;
    uint32_t won;  // the weight of the guess if it is a possibility, and else zero
    Cost lower_bound, estimate;

    std::pair<uint32_t, Code> precedence() const { return {~won, guess.code}; }  // the lowest wins a tie
};

// The `guesses` that split the set and have a lower bound below `budget`, the most promising first.
std::vector<Candidate> make_candidates(const Set& set, int left, const std::vector<Guess>& guesses, Cost budget,
                                       Control& control);

}  // namespace mm
