// Measures, which are what the one-step algorithms minimize, and the tie rule.
//
// A measure gives each part an integer cost by its size, and either adds up the costs or takes the largest. The lower
// bounds of the search need costs that never fall and are convex, so that an even split is the cheapest. The kernels
// skip parts of zero or one code, so in a sum those must cost nothing.
//
// All guesses have the same number of responses and split the same number of codes. So subtracting `a + b * size` from
// the cost of each part keeps the order of the guesses, and a summed measure is shifted like that until the sizes 0 and
// 1 cost nothing. A measure that is not convex is refused.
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
    static constexpr uint32_t TABULATED = 1024;
    static constexpr size_t MOST = 16;  // measures

    static std::vector<std::string> names();
    static const Measure& named(const std::string& name);

    const bool largest;  // the cost is that of the largest part, not the sum over the parts

    Cost part(uint32_t size) const { return size < table_.size() ? table_[size] : normalized(size); }
    const Cost* small_parts() const { return table_.data(); }  // costs by size, at least up to SMALL
    Cost of(const uint32_t* sizes, int count) const {
        if (largest) return *std::max_element(sizes, sizes + count);
        Cost cost = 0;
        for (int i = 0; i < count; ++i) cost += part(sizes[i]);
        return cost;
    }

    // The same, but for a cost above `limit` it may give any smaller number that is still above `limit`. That is much
    // quicker where sizes are sums of large weights.
    Cost of(const uint32_t* sizes, int count, Cost limit) const;

    // No split of `size` codes into at most `parts` parts costs less.
    Cost lower_bound(uint32_t size, int parts) const;
    const Cost* lower_bounds(int parts) const;  // the same as a table, for sizes below TABULATED

    // A lower bound on the cost of an uneven split, for simd/mean_filter.hpp. Number the parts from zero, and add up
    // over all codes the number of the code's part. If that sum differs by d from the sum for an even split, the split
    // costs at least minimum + curvature * d * d.
    struct Parabola {
        double minimum, curvature;
    };
    bool has_parabola() const { return parabola_; }
    Parabola parabola(uint32_t size, int parts) const {
        const Parabola own = parabola_(size, parts);
        return {own.minimum - double(base_ * parts + (slope_ + rounding_) * size), own.curvature};
    }

private:
    Measure(Cost (*compute)(uint32_t), bool largest, Cost rounding, Parabola (*parabola)(double, double),
            double (*curve)(double));
    Cost normalized(uint32_t size) const { return compute_(size) - base_ - slope_ * size; }

    Cost (*compute_)(uint32_t);
    Parabola (*parabola_)(double, double);
    double (*curve_)(double);
    Cost base_, slope_;
    Cost rounding_;  // how far rounding can move the cost, for each code
    std::vector<Cost> table_;
    std::unique_ptr<Lazy<std::vector<Cost>>[]> lower_bounds_;  // by parts
};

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
    Ranking(size_t width, Cost most) : width_(width), threshold_{Ranked::key_of(most + 1, true), 0, ~0u} {}

    size_t width() const { return width_; }
    const std::vector<Ranked>& best() const { return best_; }
    const Ranked& threshold() const { return threshold_; }  // only a better guess than this changes the list

    // The highest cost at which a code not below `first` would enter the list. `may_win` says whether that code may be
    // a possibility. This is only for boards without weights.
    Cost limit(Code first, bool may_win) const {
        Cost key = threshold_.key - (first >= threshold_.code) - !may_win;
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
