// A lower bound for sets whose guesses split them very little, such as words that share few letters.
//
// Say that a guess *hits* the codes whose response to it is not response zero, which means no match at all. Follow the
// branch of a strategy on which every response is zero. A code leaves that branch at the first guess that hits it, and
// then needs at least one more guess, unless it is that guess. So if r codes are still on the branch before a guess,
//
//     total >= n + the sum of (r - 1) over the guesses of the branch
//
// To bound r, give each code the weight 1 / h, where h is the most codes hit by any guess that hits this one. The codes
// that one guess hits weigh at most 1 together. So t guesses hit no more codes than the lightest that weigh t together.
//
// The bound grows with the square of n, as the true total of such a set does. Bounds from part sizes alone do not.
#pragma once

#include <vector>

#include "deep/guess_source.hpp"

namespace mm {

// Which guesses hit which codes.
class Hits {
public:
    using Row = std::vector<uint32_t>;  // the guesses that hit one code, as numbers below `guesses`

    Hits(std::vector<Row> rows, size_t guesses) : rows_(std::move(rows)), guesses_(guesses) {}

    Cost lower_bound(const Set& set, Control& control) const;  // the set's items are the numbers of its rows

private:
    std::vector<Row> rows_;
    size_t guesses_;
};

}  // namespace mm
