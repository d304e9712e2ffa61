// The deep search in pieces: the questions that it is split into, and the facts that answer them.
//
// Both name a position by the clues that lead to it from the start of the search, and neither depends on any cache or
// on other questions. So a question can be answered by any process, at any time, and any number of times.
#pragma once

#include "deep/deep.hpp"

namespace mm {

enum class Finding {
    OPEN,      // the question ran out of time, and has to be split
    AT_LEAST,  // the total is a lower bound
    EXACTLY,
    BEST,    // the guess is the algorithm's choice for the position, and the total is exact unless it is not minimized
    ENOUGH,  // some strategy meets the limit; there is no total
    // The total is a forecast of the least total, from a lookahead. It errs on the low side, because whatever is proved
    // under too low a budget has to be proved anyway. It decides only which questions are asked, and is not saved.
    ESTIMATE,
};

// What is known about the total of the position after `clues`, with `left` guesses allowed.
struct Fact {
    std::vector<Clue> clues;
    int left;
    Code guess;  // played first, unless NO_CODE
    Finding finding;
    Bound bound;
};

inline Fact fact_of(const std::vector<Clue>& clues, int left, Code guess, Bound bound) {
    return {clues, left, guess, bound.exact() ? Finding::EXACTLY : Finding::AT_LEAST, bound};
}

inline Fact decision_of(const std::vector<Clue>& clues, int left, Code guess, bool suffices) {
    return suffices ? Fact{clues, left, guess, Finding::ENOUGH, {}} : fact_of(clues, left, guess, {IMPOSSIBLE, 0});
}

inline std::vector<Clue> followed_by(std::vector<Clue> clues, Clue next) {
    clues.push_back(next);
    return clues;
}

// A question about the position after `clues`. With `guesses`, it asks for the total that each gives when played first.
// Without, it asks for the position's least total or, if the budget is CHOICES, for the chosen guesses of its tree. A
// total need only be exact if it is below the budget. If the budget is DECISION, it asks only whether `left` guesses
// are enough, and of `guesses` only up to the first for which they are. If it is ESTIMATE, it asks for an estimate of
// the position's total.
struct Question {
    // No position that is worth a question has so low a total.
    static constexpr Cost CHOICES = 0, DECISION = 1, ESTIMATE = 2;

    std::vector<Clue> clues;
    int left;
    std::vector<Code> guesses;
    Cost budget;
};

constexpr uint32_t WORTH_A_QUESTION = 24;  // possibilities; solving fewer is quicker than sending them

// Works on a question for about `seconds` at most, unless it asks for an estimate. There is always at least one fact:
// OPEN, if nothing else was proved.
std::vector<Fact> answer(Deep& deep, const Position& start, const Question& question, double seconds, Control& control,
                         int workers);

}  // namespace mm
