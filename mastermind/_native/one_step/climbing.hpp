// Finds a good guess where there are too many to compare: by hill climbing, on a sample of the possibilities.
//
// A climb starts from a code of the sample, and moves to the best guess that differs by one changed peg or two
// exchanged pegs, until none is better. Guesses are pegs here, so they need not fit the integers of the sample's board.
#pragma once

#include "one_step/tournament.hpp"

namespace mm {

// The position itself as a list, if it has at most `count` possibilities. Else about so many of them, in order and
// without weights: a heavy code is listed several times. The sample depends only on the possibilities.
Position sample_of(const Position& position, uint32_t count);

// Calls `keep` with the best guess so far, again and again, so that a timeout loses nothing. Climbs from new starts
// until about so many `pairs` of guess and code have been scored. The sample must hold two different codes.
void hill_climb(const Position& sample, const Pick& pick, const std::function<bool(const Pegs&)>& allows,
                const std::function<void(const Pegs&)>& keep, double pairs, Control& control);

}  // namespace mm
