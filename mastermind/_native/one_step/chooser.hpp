// A chooser is an algorithm as games and trees see it: an object that picks the guess for a position.
//
// A choice depends only on the possibilities, on the hints in hard mode, and on the turn where there are factors or a
// limit on guesses. It never depends on threads or on earlier choices. So a game, a tree and a tree built in pieces all
// agree.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "board/position.hpp"
#include "one_step/measure.hpp"

namespace mm {

constexpr int UNLIMITED = std::numeric_limits<int>::max();

struct Choice {
    Code guess;  // NO_CODE if the deadline came before any guess was known to meet the limit on guesses
    bool exact;  // false if the guesses were judged on a sample, or the deadline cut the search short
};

class Chooser {
public:
    virtual ~Chooser() = default;

    // The position must not be empty. Several threads may call at once, unless `wants_all_workers` is true.
    virtual Choice choose(const Position& position, Control& control, int workers) = 0;

    // Whether a tree should choose for this position from the calling thread, and give the choice all its threads.
    virtual bool wants_all_workers(const Position&) const { return false; }
    // Whether the choice between two equally heavy possibilities in order is always the first, so that a tree need not
    // ask.
    virtual bool plays_first_of_two() const { return true; }
    virtual int max_guesses() const { return UNLIMITED; }
};

std::unique_ptr<Chooser> first_chooser();  // plays the first possibility

// This plays the guess with the best chance to win with it or with the next guess.
std::unique_ptr<Chooser> two_rows_chooser();

// Throws std::domain_error, which says that no strategy meets the limit.
[[noreturn]] void refuse_max_guesses(int max_guesses);

}  // namespace mm
