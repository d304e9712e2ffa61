// What the scoring algorithms minimize, and the tie rule.
//
// A measure gives each part an integer cost by its size, and adds the costs up or takes the largest.
// The bounds of the search need costs that never fall and are convex, so that an even split is the
// cheapest; and the kernels skip parts of no code or one, so in a sum those must cost nothing. Every
// guess has as many responses and splits as many codes, so taking `a + b * size` from each part keeps
// the order of guesses: a summed measure is brought into that form. One that still fails is refused.
#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace mm {

using Cost = int64_t;

class Measure {
public:
    static constexpr uint32_t SMALL = 255;  // sizes up to this fit a byte
    static constexpr uint32_t FLOORS = 1024;

    static std::vector<std::string> names();
    static const Measure& named(const std::string& name);

    const bool largest;  // the dearest part counts, not the sum

    Cost part(uint32_t size) const { return size < table_.size() ? table_[size] : normalized(size); }
    const Cost* small_parts() const { return table_.data(); }  // every size that fits a byte
    Cost of(const uint32_t* sizes, int count) const {
        if (largest) return *std::max_element(sizes, sizes + count);
        Cost cost = 0;
        for (int i = 0; i < count; ++i) cost += part(sizes[i]);
        return cost;
    }

    // No split of `size` codes into at most `parts` parts costs less.
    Cost floor(uint32_t size, int parts) const;
    const Cost* floors(int parts) const;  // by size, below FLOORS

    // Number `parts` parts from zero, and add up the numbers that `size` codes get. A split whose sum is
    // d away from that of the even one costs at least bottom + steepness * d * d.
    struct Bowl {
        double bottom, steepness;
    };
    bool has_bowl() const { return bowl_; }
    Bowl bowl(uint32_t size, int parts) const {
        const Bowl own = bowl_(size, parts);
        return {own.bottom - double(base_ * parts + (slope_ + rounding_) * size), own.steepness};
    }

private:
    Measure(Cost (*compute)(uint32_t), bool largest, Cost rounding, Bowl (*bowl)(double, double));
    Cost normalized(uint32_t size) const { return compute_(size) - base_ - slope_ * size; }

    Cost (*compute_)(uint32_t);
    Bowl (*bowl_)(double, double);
    Cost base_, slope_;
    Cost rounding_;  // how far rounding can move the cost, for each code
    std::vector<Cost> table_;
    std::unique_ptr<Lazy<std::vector<Cost>>[]> floors_;  // by parts
};

// A guess with its place in the order of preference: by cost, then possible codes, then by code.
struct Ranked {
    Cost key;
    Code code;

    static Cost key_of(Cost cost, bool possible) { return 2 * cost + !possible; }
    Cost cost() const { return key / 2; }
    bool possible() const { return key % 2 == 0; }
    bool operator<(const Ranked& other) const { return key != other.key ? key < other.key : code < other.code; }
};

// The best `width` keys seen, each with its first code. One guess a key keeps the list free of
// guesses that are the same but for symmetry, whether or not the search noticed that symmetry.
class Ranking {
public:
    explicit Ranking(size_t width) : width_(width) {}

    const std::vector<Ranked>& best() const { return best_; }
    const Ranked& bar() const { return bar_; }  // only a guess before this one changes the list

    // The highest cost with which a code from `first` on would enter the list.
    Cost limit(Code first, bool may_win) const {
        Cost key = bar_.key - (first >= bar_.code) - !may_win;
        return key < 0 ? -1 : key / 2;
    }

    void offer(Ranked guess) {
        if (!(guess < bar_)) return;
        auto place = std::lower_bound(best_.begin(), best_.end(), Ranked{guess.key, 0});
        if (place != best_.end() && place->key == guess.key) place->code = std::min(place->code, guess.code);
        else best_.insert(place, guess);
        if (best_.size() > width_) best_.pop_back();
        if (best_.size() == width_) bar_ = best_.back();
    }

private:
    size_t width_;
    std::vector<Ranked> best_;
    Ranked bar_{std::numeric_limits<Cost>::max(), NO_CODE};
};

}  // namespace mm
