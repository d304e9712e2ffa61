// The deep search in pieces: the questions that it is split into, and the facts that answer them.
//
// Both name a position by the clues that lead to it from the one where the search starts, and neither
// depends on anything else. So a question can be answered anywhere, at any time and any number of times.
#pragma once

#include "deep/deep.hpp"

namespace mm {

enum class Finding {
    OPEN,      // too long for one question
    AT_LEAST,  // the total is a floor
    EXACTLY,
    BEST,  // the total is exact, and the guess is the algorithm's choice for the position
};

struct Fact {
    std::vector<Clue> clues;
    int left;
    Code guess;  // played first, unless NO_CODE
    Finding finding;
    Known known;
};

inline Fact fact_of(const std::vector<Clue>& clues, int left, Code guess, Known known) {
    return {clues, left, guess, known.exact() ? Finding::EXACTLY : Finding::AT_LEAST, known};
}

inline std::vector<Clue> followed_by(std::vector<Clue> clues, Clue next) { return clues.push_back(next), clues; }

// With guesses: the total that each gives. Without: the position's total, or if the budget is CHOICES,
// the choices of its tree. A total need only be exact if it is below the budget.
struct Question {
    static constexpr Cost CHOICES = 0;

    std::vector<Clue> clues;
    int left;
    std::vector<Code> guesses;
    Cost budget;
};

constexpr uint32_t WORTH_A_QUESTION = 24;  // possibilities; fewer are solved sooner than they are sent

// Always has at least one fact, however few the `seconds`.
std::vector<Fact> answer(Deep& deep, const Position& start, const Question& question, double seconds, Control& control,
                         int workers);

}  // namespace mm
