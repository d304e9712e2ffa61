// An algorithm, as games and trees see it: something that picks the guess for a position.
//
// A choice depends on the possibilities alone (and on the guesses left, under a limit), never on
// threads or on what was chosen before. So a game, a tree and a tree built in pieces all agree.
#pragma once

#include <limits>
#include <memory>
#include <vector>

#include "board/position.hpp"
#include "one_step/measure.hpp"

namespace mm {

constexpr int UNLIMITED = std::numeric_limits<int>::max();

struct Choice {
    Code guess;
    bool exact;  // false if the deadline cut the search short
};

class Chooser {
public:
    virtual ~Chooser() = default;

    // The position is not empty. Several threads may call at once unless `wants_all_workers`.
    virtual Choice choose(const Position& position, Control& control, int workers) = 0;

    // Whether a tree should bring all its threads to this one position, from the calling thread.
    virtual bool wants_all_workers(const Position&) const { return false; }
    virtual bool plays_first_of_two() const { return true; }
    virtual int max_guesses() const { return UNLIMITED; }
};

// Gets part sizes (a row for each guess, a column for each response) and returns the row to play:
// the cheapest, then a possible one, then the first. Negative: stop.
using Judge = int64_t (*)(void* context, const uint32_t* sizes, size_t rows);

// A `pool` that is not null holds the only guesses allowed, in the order that breaks ties.
std::unique_ptr<Chooser> first_chooser();
std::unique_ptr<Chooser> measure_chooser(const std::string& measure, const std::vector<Code>* pool);
std::unique_ptr<Chooser> judge_chooser(Judge judge, void* context, const std::vector<Code>* pool);

[[noreturn]] void refuse_max_guesses(int max_guesses);

}  // namespace mm
