// The guesses that a lookahead tries.
//
// The shortlist holds the guess of each one-step algorithm. So, by induction from the leaves, no such algorithm has a
// smaller total. It also holds the first possibility, and the best `width` guesses by entropy, one for each different
// score. Sets that are small for the width get every guess instead, so a wide enough lookahead is optimal. The
// shortlist depends only on the set and its hints, not on the clues that led to it, so its totals can be cached.
//
// Above 8,192 allowed guesses, fewer sets get every guess, and a width over 4 picks in two rounds. It takes twice as
// many guesses, and in a large set searches only those that leave the least entropy after a second guess.
#pragma once

#include "deep/guess_source.hpp"
#include "one_step/ranking.hpp"

namespace mm {

// Whether the rules allow so few guesses that a table of them all pays even for a search that tries only some.
bool has_few_guesses(const Board& board);

// A search of this width tries every guess in sets up to this size. A width of zero is optimal.
uint32_t exact_size(const Board& board, int width);

// The first guess with each of the `count` best scores by a measure, found on one thread.
std::vector<Ranked> best_guesses(const Position& position, const Measure& measure, size_t count, Control& control);

std::vector<Guess> shortlist(const Position& position, int width, Control& control);

}  // namespace mm
