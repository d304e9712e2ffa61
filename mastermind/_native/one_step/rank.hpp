// The best guesses by a measure, under any rules.
//
// Blacks and whites, with every code of the board allowed as a guess, have a faster search of their own: see
// multiset_search.hpp. All other rules score each guess in a `ResponseTable`, with a `SmallSet` in front of it if there
// are few possibilities. Both searches follow the same tie rule.
#pragma once

#include "board/position.hpp"
#include "one_step/ranking.hpp"

namespace mm {

// Fills `ranking` from all the guesses that the rules allow. `hint`, unless it is NO_CODE, is tried first. If TimeUp is
// thrown, the ranking holds the best guesses so far.
void rank_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                  int workers);

// No guess that is a possibility, or with `may_win` false no other guess, is better than this. `weights` are those of
// the position.
Ranked best_conceivable(const Position& position, const std::vector<uint32_t>& weights, const Measure& measure,
                        bool may_win);

// A ranking to fill, and what is known of the guesses that are still to come.
struct Goal {
    const Measure& measure;
    Ranking& ranking;
    Ranked unseen{-1, 0};  // no guess that is still to come is better than this

    bool is_open() const { return unseen < ranking.threshold(); }  // whether a guess that is still to come may enter
    bool in_order() const { return unseen.key >= 0; }              // whether the guesses now come in order of code
    Cost limit() const { return ranking.limit(unseen.code, !in_order() || unseen.possible()); }
    void offer(Ranked guess) {
        ranking.offer(guess);
        if (in_order()) unseen.code = guess.code;
    }
};

// The same for several different measures at once, so that each guess is scored only once.
void rank_guesses(const Position& position, Goal* first, Goal* end, Code hint, Control& control, int workers);

}  // namespace mm
