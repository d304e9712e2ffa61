// The best guesses by a measure, under any rules.
//
// Blacks and whites, with every code of the board to choose from, have a search of their own: the sweep.
// All else goes through a table of responses.
#pragma once

#include "board/position.hpp"
#include "one_step/measure.hpp"

namespace mm {

// Fills `ranking` from all the guesses that the rules allow, `hint` (unless NO_CODE) first. After TimeUp
// it holds the best so far.
void rank_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                  int workers);

}  // namespace mm
