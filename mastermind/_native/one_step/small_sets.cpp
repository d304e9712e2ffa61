#include "one_step/small_sets.hpp"

#include <algorithm>
#include <cmath>

namespace mm {

// The kernel's time grows with the square of the codes, and that of a `ResponseTable` with codes plus responses.
bool SmallSet::suits(const Position& position) {
    return position.listed && !position.board->is_weighted() &&
           position.size <= std::min<size_t>(MAX_CODES, 48 + position.board->responses / 2);
}

SmallSet::SmallSet(const Position& position, Goal* first, Goal* end)
    : board(*position.board), size(position.size), goals(first), goal_count(size_t(end - first)) {
    for (size_t code = 0; code < size; ++code) secrets[code] = board.unpack(position.codes[code]);
    for (size_t goal = 0; goal < goal_count; ++goal) {
        steps[goal] = {};
        if (goals[goal].measure.largest) continue;
        const Cost* const costs = goals[goal].measure.small_parts();
        const double pair = double(costs[2]), units = pair ? std::floor(255 * pair / double(costs[16] - costs[15])) : 0;
        for (int joined = 1; units && joined < 16; ++joined)
            steps[goal].of[joined] = uint8_t((costs[joined + 1] - costs[joined]) * Cost(units) / costs[2]);
    }
}

int SmallSet::limit(size_t index) const {
    const Goal& goal = goals[index];
    const Cost limit = std::min(goal.limit(), goal.measure.part(uint32_t(size)) - 1);  // a guess must split the set
    if (limit < 0 || goal.measure.largest) return int(limit);
    const Cost units = steps[index].of[1];
    return units ? int(std::min<Cost>(limit * units / goal.measure.part(2), 255 * MAX_CODES)) : 0;
}

void SmallSet::offer(const Batch& batch, size_t index, const Plane* joined, bool possible) {
    for (Goal* goal = goals; goal != goals + goal_count; ++goal) {
        const Cost* const costs = goal->measure.small_parts();
        Cost sum = 0, most = 0;
        for (size_t code = 0; code < size; ++code) {
            const uint8_t others = joined[code].lane[index % LANES];
            sum += costs[others + 1] - costs[others], most = std::max<Cost>(most, others + 1);
        }
        const Cost cost = goal->measure.largest ? most : sum;
        if (cost < costs[size] && cost <= goal->limit())
            goal->offer({Ranked::key_of(cost, possible), batch.code(board, index)});
    }
}

}  // namespace mm
