// Lets the bounds that count codes serve a set whose codes have weights.
//
// With any first guess, each code takes at least two guesses, or one if it is that guess. Call every further guess that
// a code needs an extra. The count of extras is bounded as in table.hpp, without the weights. The extras cost least if
// the lightest codes take them, so a limit on the total gives a limit on that count. This only rules guesses out; the
// bound of one that passes is then computed from its parts.
#pragma once

#include <algorithm>

#include "deep/guess_source.hpp"

namespace mm {

class Extras {
public:
    explicit Extras(const Set& set)
        : weight(set.source->weight(set)), heaviest(set.source->weights[set.items[0]]),
          lightest(set.source->weights[set.items[set.size - 1]]), size_(set.size) {
        // No code takes a second extra unless its part has more than `branching` codes that take a first. And all codes
        // but one for each response take an extra. So this many extras, if there are so many, go to different codes.
        const Cost size = set.size,
                   distinct = std::max<Cost>(size - set.source->board.responses, set.source->branching);
        for (Cost code = size - 1; code > std::max<Cost>(size - 1 - distinct, 0); --code)
            costs_.push_back(costs_.back() + set.source->weights[set.items[code]]);
    }

    const Cost weight, heaviest, lightest;  // of the set, and of two of its codes

    // The least total with so many extras, if the first guess is a possibility or if it is not.
    Cost total(Cost extras, bool possible) const {
        const Cost distinct = std::min<Cost>(extras, Cost(costs_.size()) - 1);
        return 2 * weight - possible * heaviest + costs_[size_t(distinct)] + (extras - distinct) * lightest;
    }

    // The highest bound without weights that a guess can have, if its weighted bound is below `budget`.
    Cost threshold(Cost budget, bool possible) const {
        const Cost spare = budget - 1 - total(0, possible);
        const Cost distinct = std::upper_bound(costs_.begin(), costs_.end(), spare) - costs_.begin() - 1;
        return 2 * size_ - possible + distinct + std::max<Cost>(spare - costs_.back(), 0) / lightest;
    }

private:
    const Cost size_;
    std::vector<Cost> costs_{0};  // of the first 0, 1, 2... extras
};

}  // namespace mm
