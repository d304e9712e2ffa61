// A pool is a user's own list of guesses, in the order that breaks ties. This finds its best guess by a measure.
//
// No guess of the pool beats the best of all allowed guesses, and the ordinary search finds that guess far sooner than
// a long pool can be scored. So that guess is the answer if the pool is sorted and contains it. Otherwise the pool is
// scored in its order, up to the first guess that is equally good.
#pragma once

#include <vector>

#include "board/position.hpp"
#include "one_step/ranking.hpp"

namespace mm {

class Pool {
public:
    explicit Pool(const std::vector<Code>& guesses);

    const std::vector<Code> guesses;

    std::vector<Code> allowed_in(const Position& position) const;

    static bool suits(const Position& position) {
        return !position.board->is_weighted() && !position.board->hard && !position.possible_only;
    }

    // Keeps the best so far in `best`, which stays as it is if no guess splits the possibilities.
    void search(const Position& position, const Measure& measure, Code& best, Control& control, int workers) const;

private:
    std::vector<Code> among(const std::vector<Code>& codes) const;  // those `codes` that are in the pool, in its order

    std::vector<std::pair<Code, size_t>> places_;  // each guess with its index in the pool, sorted by code
    const bool in_order_;
};

}  // namespace mm
