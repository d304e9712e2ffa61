// Measures, which are what the one-step algorithms minimize.
//
// A measure gives each part an integer cost, and either adds up the costs or takes the largest. The cost depends on the
// part's size, and perhaps on its response. A built-in measure serves every position. Any other is a table for the
// positions of one size (see formula.hpp).
//
// The searches need costs that start at zero and never fall, so that a partial sum is a lower bound. All guesses split
// the same codes, so subtracting `slope * size` from the cost of each part keeps the order of the guesses. Every summed
// measure is shifted like that, by its least slope.
//
// A measure is *regular* if it treats all responses alike, and is either a convex sum or the size of the largest part.
// An even split is then the cheapest, and a part of one code adds nothing. Only regular measures use the kernel's
// second filters. The others get their lower bounds from the convex hull of their costs.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "board/board.hpp"

namespace mm {

using Cost = int64_t;

// A lower bound on the cost of an uneven split, for simd/mean_filter.hpp. Number the parts from zero, and add up over
// all codes the number of the code's part. If that sum differs by d from the sum for an even split, the split costs at
// least minimum + curvature * d * d.
struct Parabola {
    double minimum, curvature;
};

// The definition of a built-in measure. The members after `part` are optional.
struct BuiltIn {
    static constexpr size_t MOST = 16;  // of them
    static std::vector<std::string> names();
    static const BuiltIn& named(const std::string& name);

    const char* name;
    bool largest;                 // the cost is that of the costliest part, not the sum over the parts
    Cost (*part)(uint32_t size);  // regular, and below 2^62 for a part of MAX_CODES
    Parabola (*parabola)(double size, double parts) = nullptr;
    Cost rounding = 0;                           // how far `part` may be from a convex curve, for each code
    Cost (*at_least)(uint32_t size) = nullptr;   // a quick lower bound on a slow `part`, for large sizes
    Cost (*per_code)(uint32_t whole) = nullptr;  // what to subtract for each code, before a factor is applied
};

class Measure {
public:
    static constexpr uint32_t TABULATED = 2048;  // the sizes in the tables of a built-in measure
    static constexpr uint32_t PADDING = 16;      // a kernel may read so many entries past the size of a position
    static constexpr Cost UNSPLIT = Cost(1) << 61;

    static const Measure& named(const std::string& name);

    // A table for positions of the size `whole`. `cost_of(row, size)` is asked for the sizes from 1 to `whole` - 1.
    // There is one row, or one for each response. A part that holds the whole position costs UNSPLIT, so a guess that
    // splits nothing never wins.
    template <class CostOf>
    Measure(const Board& board, bool takes_largest, uint32_t whole, size_t rows, CostOf cost_of)
        : largest(takes_largest), board_(&board), whole_(whole), width_(whole + PADDING + 1),
          row_step_(rows > 1 ? width_ : 0), table_(rows * width_, UNSPLIT) {
        for (size_t row = 0; row < rows; ++row) {
            Cost* const costs = &table_[row * width_];
            costs[0] = 0;
            for (uint32_t size = 1; size < whole; ++size) costs[size] = cost_of(row, size);
        }
        prepare_table();
    }

    const bool largest;  // see `BuiltIn::largest`
    bool is_regular() const { return regular_; }
    bool is_largest_size() const { return largest && regular_; }
    bool by_response() const { return row_step_; }
    Cost join(Cost a, Cost b) const { return largest ? std::max(a, b) : a + b; }

    const Cost* parts(Response response = 0) const { return &table_[response * row_step_]; }  // by size, up to 255
    Cost part(uint32_t size, Response response = 0) const {
        return size < width_ ? parts(response)[size] : built_in_->part(size) - slope_ * size;
    }
    // A lower bound on `part` that is far quicker where `is_slow`, and equal to it elsewhere.
    Cost at_least(uint32_t size, Response response = 0) const {
        return is_slow(size) ? built_in_->at_least(size) - slope_ * size : part(size, response);
    }
    bool is_slow(uint32_t size) const { return size >= width_ && built_in_->at_least; }
    // How far a sum of costs may be from the sum along a convex curve, in a position of this size.
    Cost rounding(uint32_t whole) const { return whole < width_ ? 0 : built_in_->rounding * whole; }

    // The cost of a guess with these parts. Without `responses`, the index of a size is its response. In place of a
    // cost above `limit`, the result may be any smaller number that is still above `limit`.
    Cost of(const uint32_t* sizes, int count, Cost limit = UNSPLIT, const Response* responses = nullptr) const;

    // No guess costs less in a position of this size, which for a table must be its own. `may_win` says whether the
    // guess may be a possibility.
    Cost lower_bound(const Board& board, uint32_t size, bool may_win) const;

    // The same for a group of `size` codes that all get this total of blacks plus whites (see multiset_search.hpp).
    struct GroupBounds {
        const Measure* measure;
        const Cost* table;  // by size
        uint32_t tabulated;
        int parts;

        Cost operator()(uint32_t size) const { return size < tabulated ? table[size] : measure->even(size, parts); }
    };
    GroupBounds group_bounds(int total, int slots, bool may_win) const;

    bool has_parabola() const { return built_in_ && built_in_->parabola; }
    Parabola parabola(uint32_t size, int parts) const {
        const Parabola own = built_in_->parabola(size, parts);
        return {own.minimum - double((slope_ + built_in_->rounding) * size), own.curvature};
    }

private:
    explicit Measure(const BuiltIn& built_in);
    void prepare_table();
    Cost even(uint32_t size, int parts) const;
    std::vector<Cost> least_costs(std::vector<Response> responses) const;

    const BuiltIn* built_in_ = nullptr;
    const Board* board_ = nullptr;  // only for a table
    uint32_t whole_, width_;
    size_t row_step_ = 0;
    bool regular_ = true;
    Cost slope_ = 0;
    std::vector<Cost> table_;
    std::vector<Cost> steps_;  // unless regular: what each further code adds to a part at least; laid out as `table_`

    struct Bounds {
        Lazy<std::vector<Cost>> of_groups[MAX_SLOTS + 2];
        Lazy<Cost> without_win;
    };
    std::unique_ptr<Bounds> bounds_ = std::make_unique<Bounds>();
};

// The most parts that a guess can cut the group with this total into. When all colors are right, a single white cannot
// occur. So that group has one part fewer than total + 1, or two fewer if the guess cannot win.
inline int most_parts(int total, int slots, bool may_win) {
    return total < slots ? total + 1 : std::max(slots - !may_win, 1);
}

// The kernel's filters count codes, and know nothing of weights. This is the measure for them: a guess costs at least
// `offset` plus its cost by `counted()`. Without weights, that is the measure itself.
//
// Under a convex sum, a part costs the sum of what its codes would cost alone, which is the offset, plus an excess. The
// excess grows with each weight, so a part of m codes has at least the excess of the m lightest.
class Floor {
public:
    Floor(const Board& board, const Measure& measure, std::vector<uint32_t> weights);

    const Measure& counted() const { return own_ ? *own_ : measure_; }
    Cost alone(uint32_t weight) const { return measure_.is_regular() && !measure_.largest ? measure_.part(weight) : 0; }
    Cost offset = 0;

private:
    const Measure& measure_;
    std::optional<Measure> own_;
};

}  // namespace mm
