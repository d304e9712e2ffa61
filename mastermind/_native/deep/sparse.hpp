// A lower bound for sets whose guesses split them very little, such as words that share few letters, or all but one.
//
// Give each guess a *usual* response, and say that it *hits* the codes that respond otherwise. Follow the branch of a
// strategy on which every response is the usual one. A code leaves that branch at the first guess that hits it, and
// then needs at least one more guess, unless it is that guess. So if r codes are still on the branch before a guess,
//
//     total >= n + the sum of (r - 1) over the guesses of the branch
//
// With weights, n is the set's weight, and r - 1 becomes the weight of its r - 1 lightest codes.
//
// To bound r, give each code the price 1 / h, where h is the most codes hit by any guess that hits this one. The codes
// that one guess hits cost at most 1 together. So t guesses hit no more codes than the cheapest that cost t together.
// That holds whichever responses are called usual. The bound is highest if they are those of most of the set.
//
// The bound grows with the square of n, as the true total of such a set does. Bounds from part sizes alone do not. It
// is exact where each guess only finds itself, as among bills, fills, hills and so on. The first guess that is tried
// then meets the bound, so the others, which are interchangeable with it, are never searched.
#pragma once

#include "deep/guess_source.hpp"

namespace mm {

// A table of responses, with a row for each item. Its guesses include one for each way to split the set.
struct ResponseCells {
    const Plane* first;
    size_t stride, blocks;  // the planes from one row to the next, and the blocks of guesses in each
    size_t high;            // see `ResponseRows::high`
};

// `best` is how a good guess splits the set. The result is zero unless even that leaves most of the codes together.
Cost lower_bound_by_hits(const Set& set, const Partition& best, const ResponseCells& cells, Control& control);

}  // namespace mm
