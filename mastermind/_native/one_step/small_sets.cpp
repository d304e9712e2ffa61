#include "one_step/small_sets.hpp"

#include <algorithm>

namespace mm {
namespace {

constexpr Cost MOST_PAIR = Cost(1) << 46;  // so that its products below fit
constexpr Cost MOST_UNITS = 255 * SmallSet::MAX_CODES;

void set_steps(SmallSet::Test& test, const Cost* costs, uint32_t size) {
    Cost steps[16] = {};
    for (uint32_t joined = 0; joined + 1 < size; ++joined) {
        const Cost step = costs[joined + 1] - costs[joined];
        if (joined < 16) std::fill(steps + joined, std::end(steps), step);
        else steps[15] = std::min(steps[15], step);
    }
    if (!steps[1] || steps[1] > MOST_PAIR) return;  // every guess passes
    test.pair = steps[1];
    test.pair_units = std::max<Cost>(255 * test.pair / *std::max_element(steps, std::end(steps)), 1);
    for (int joined = 0; joined < 16; ++joined) {
        const Cost units = std::min(steps[joined], 255 * test.pair) * test.pair_units / test.pair;
        test.steps[joined] = uint8_t(std::min<Cost>(units, 255));
    }
}

}  // namespace

// The kernel's time grows with the square of the codes, and that of counting every guess with codes plus responses.
bool SmallSet::suits(const Position& position, const Goal* first, const Goal* end) {
    return position.listed && position.size <= std::min<size_t>(MAX_CODES, 48 + position.board->responses / 2) &&
           std::none_of(first, end, [](const Goal& goal) { return goal.measure.by_response(); });
}

SmallSet::SmallSet(const Position& position, const Goal* first, const Goal* end)
    : board(*position.board), size(position.size), goals(first), tests(size_t(end - first)) {
    for (Test& test : tests) {
        const Measure& counted = test.floor.emplace(board, (first++)->measure, position.weights()).counted();
        test.largest = counted.largest;
        if (!test.largest) set_steps(test, counted.parts(), size);
    }
}

void SmallSet::read_limits() {
    const Goal* goal = goals;
    for (Test& test : tests) {
        const Cost* const costs = test.floor->counted().parts();
        // A guess must split the set.
        const Cost limit = std::min((goal++)->limit() - test.floor->offset, costs[size] - 1);
        if (limit < 0) test.limit = -1;
        else if (test.largest) test.limit = int(std::upper_bound(costs, costs + size, limit) - costs) - 1;
        else if (!test.pair) test.limit = 0;
        else if (limit / test.pair >= MOST_UNITS / test.pair_units) test.limit = int(MOST_UNITS);
        else test.limit = int(limit * test.pair_units / test.pair);
    }
}

}  // namespace mm
