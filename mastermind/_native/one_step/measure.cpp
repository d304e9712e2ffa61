// Shifts a measure's table, and computes its lower bounds.
#include "one_step/measure.hpp"

#include <numeric>
#include <stdexcept>

namespace mm {
namespace {

constexpr uint32_t MOST_EVEN_SPLITS = 1024;  // in a table; the bound for a larger group is computed when it is needed
constexpr uint32_t MOST_BOUNDED = 255;       // the size of a position; see `lower_bound`
constexpr uint32_t MOST_FLOORED = 255;       // codes in a part; the filters count them in bytes

// Lowers steps until they never fall, so that their running sum is at most the convex hull of the original one. A run
// of steps that fall is replaced by its mean, rounded down.
void make_convex(Cost* steps, uint32_t count) {
    if (std::is_sorted(steps, steps + count)) return;
    struct Run {
        Cost step, length;
    };
    std::vector<Run> runs;
    for (uint32_t i = 0; i < count; ++i) {
        Run last{steps[i], 1};
        for (; !runs.empty() && runs.back().step > last.step; runs.pop_back()) {
            const Cost sum = runs.back().step * runs.back().length + last.step * last.length;
            last.length += runs.back().length;
            last.step = sum / last.length;
        }
        runs.push_back(last);
    }
    for (const Run& run : runs) steps = std::fill_n(steps, run.length, run.step);
}

}  // namespace

Measure::Measure(const BuiltIn& built_in)
    : largest(built_in.largest), built_in_(&built_in), whole_(TABULATED), width_(TABULATED), table_(TABULATED) {
    for (uint32_t size = 0; size < width_; ++size) table_[size] = built_in.part(size);
    prepare_table();
    if (!regular_) throw std::logic_error("a built-in measure must be convex");
}

void Measure::prepare_table() {
    if (!largest && whole_ > 1) {
        slope_ = table_[1];
        for (size_t row = 0; row < table_.size(); row += width_)
            for (size_t cell = row + 1; cell < row + whole_; ++cell)
                slope_ = std::min(slope_, table_[cell] - table_[cell - 1]);
        for (size_t row = 0; row < table_.size(); row += width_)
            for (uint32_t size = 1; size < whole_; ++size) table_[row + size] -= slope_ * size;
    }

    regular_ = !by_response();
    for (uint32_t size = 1; regular_ && size < whole_; ++size) {
        if (largest) regular_ = table_[size] == size;
        else if (size > 1) regular_ = table_[size] - table_[size - 1] >= table_[size - 1] - table_[size - 2];
    }
    if (regular_) return;

    steps_.resize(table_.size());
    for (size_t row = 0; row < table_.size(); row += width_) {
        for (size_t cell = row; cell < row + whole_; ++cell)
            steps_[cell] = table_[cell + 1] - (largest ? 0 : table_[cell]);
        make_convex(&steps_[row], whole_);
    }
}

Cost Measure::of(const uint32_t* sizes, int count, Cost limit, const Response* responses) const {
    if (is_largest_size()) return part(*std::max_element(sizes, sizes + count));
    Cost cost = 0;
    bool is_exact = true;
    for (int i = 0; i < count; ++i) {
        cost = join(cost, at_least(sizes[i], responses ? responses[i] : Response(i)));
        is_exact &= !is_slow(sizes[i]);
    }
    if (is_exact || cost > limit) return cost;
    return std::accumulate(sizes, sizes + count, Cost(0), [&](Cost sum, uint32_t size) { return sum + part(size); });
}

// The lower bound of a regular measure.
Cost Measure::even(uint32_t size, int parts) const {
    const uint32_t each = size / uint32_t(parts), over = size % uint32_t(parts);
    if (largest) return part(each + (over != 0));
    const Cost cost = (parts - Cost(over)) * at_least(each) + over * at_least(each + 1);
    return std::max<Cost>(cost - rounding(size), 0);
}

// The lower bounds of any other measure, by size. Each code in turn joins the part where it adds the least.
std::vector<Cost> Measure::least_costs(std::vector<Response> responses) const {
    std::vector<const Cost*> next;
    for (Response response : responses)
        if (board_->can_occur(response)) next.push_back(&steps_[response * row_step_]);
    std::vector<Cost> costs(width_, UNSPLIT);
    costs[0] = 0;
    for (uint32_t size = 1; size <= whole_ && !next.empty(); ++size) {
        const Cost*& cheapest = *std::min_element(next.begin(), next.end(), [](auto a, auto b) { return *a < *b; });
        costs[size] = join(costs[size - 1], *cheapest++);
    }
    return costs;
}

Cost Measure::lower_bound(const Board& board, uint32_t size, bool may_win) const {
    // Under blacks and whites, one response never occurs.
    if (regular_) return even(size, std::max(board.responses - board.scores_pegs - !may_win, 1));
    // The bound only serves to end a search early, so it is not worth computing where guesses hardly ever reach it.
    if (may_win || size > MOST_BOUNDED) return 0;
    return bounds_->without_win.get([&] {
        std::vector<Response> responses(board.win());
        std::iota(responses.begin(), responses.end(), 0);
        return least_costs(std::move(responses))[whole_];
    });
}

Measure::GroupBounds Measure::group_bounds(int total, int slots, bool may_win) const {
    const int parts = most_parts(total, slots, may_win);
    const bool has_win = total == slots && may_win;
    const std::vector<Cost>& table = bounds_->of_groups[regular_ ? parts : total + has_win].get([&] {
        if (regular_) {
            std::vector<Cost> costs(std::min(width_, MOST_EVEN_SPLITS), UNSPLIT);
            for (uint32_t size = 0; size < costs.size() && size <= whole_; ++size) costs[size] = even(size, parts);
            return costs;
        }
        std::vector<Response> responses;
        for (int blacks = 0; blacks <= total; ++blacks)
            if (blacks < slots || has_win) responses.push_back(Response(peg_response(slots, blacks, total - blacks)));
        return least_costs(std::move(responses));
    });
    return {this, table.data(), uint32_t(table.size()), parts};
}

Floor::Floor(const Board& board, const Measure& measure, std::vector<uint32_t> weights) : measure_(measure) {
    if (weights.empty()) return;
    uint32_t whole = 0;
    for (uint32_t weight : weights) {
        whole += weight;
        offset += alone(weight);
    }
    const uint32_t floored = measure.is_regular() ? std::min(uint32_t(weights.size()), MOST_FLOORED) : 0;
    std::partial_sort(weights.begin(), weights.begin() + floored, weights.end());
    uint32_t lightest = 0;
    Cost apart = 2 * measure.rounding(whole), excess = 0;
    own_.emplace(board, measure.largest, uint32_t(weights.size()), 1, [&](size_t, uint32_t codes) {
        if (codes > floored) return excess;
        lightest += weights[codes - 1];
        apart += alone(weights[codes - 1]);
        return excess = std::max(excess, measure.at_least(lightest) - apart);
    });
}

}  // namespace mm
