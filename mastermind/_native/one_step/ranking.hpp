// The tie rule, and the list of the best guesses that a search has seen.
#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "one_step/measure.hpp"

namespace mm {

// A guess with its place under the tie rule: the lowest cost first, then a possibility, then the heavier, and then
// the lowest code.
struct Ranked {
    Cost key;
    Code code;
    uint32_t weight = 0;  // of a possibility, if the board has weights

    static Cost key_of(Cost cost, bool possible) { return 2 * cost + !possible; }
    Cost cost() const { return key / 2; }
    bool possible() const { return key % 2 == 0; }
    bool operator<(const Ranked& other) const {
        return key != other.key ? key < other.key : weight != other.weight ? weight > other.weight : code < other.code;
    }
};

// The best `width` keys seen so far, each with the code that wins its tie. Keeping one guess for each key leaves out
// guesses that differ only by a symmetry, whether or not the search noticed that symmetry.
class Ranking {
public:
    static constexpr size_t ALL = ~size_t(0);  // as a width: keep every guess as it comes, equal keys and repeats too

    explicit Ranking(size_t width) : width_(width) {}
    // A ranking that takes only guesses of at most this cost.
    Ranking(size_t width, Cost most) : width_(width), threshold_{Ranked::key_of(most, false), NO_CODE} {}

    size_t width() const { return width_; }
    const std::vector<Ranked>& best() const { return best_; }
    const Ranked& threshold() const { return threshold_; }  // only a better guess than this changes the list

    // The highest cost at which a code not below `first` would enter the list. `may_win` says whether that code may be
    // a possibility, which with weights can win a tie against an earlier code.
    Cost limit(Code first, bool may_win) const {
        const bool loses_tie = first >= threshold_.code && !(may_win && threshold_.weight);
        const Cost key = threshold_.key - loses_tie - !may_win;
        return key < 0 ? -1 : key / 2;
    }

    void offer(Ranked guess) {
        if (!(guess < threshold_)) return;
        if (width_ == ALL) return best_.push_back(guess);
        auto place = std::lower_bound(best_.begin(), best_.end(), Ranked{guess.key, 0, ~0u});
        if (place != best_.end() && place->key == guess.key) *place = std::min(*place, guess);
        else best_.insert(place, guess);
        if (best_.size() > width_) best_.pop_back();
        if (best_.size() == width_) threshold_ = best_.back();
    }

private:
    size_t width_;
    std::vector<Ranked> best_;
    Ranked threshold_{std::numeric_limits<Cost>::max(), NO_CODE};
};

}  // namespace mm
