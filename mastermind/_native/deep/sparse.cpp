// Sorts the codes by weight, and takes them off the branch lightest first.
#include "deep/sparse.hpp"

namespace mm {

Cost Hits::lower_bound(const Set& set, Control& control) const {
    std::vector<uint32_t> hit(guesses_), codes_by_most(set.size + 1);
    WorkMeter meter(control);
    for (uint32_t i = 0; i < set.size; ++i) {
        const Row& row = rows_[set.items[i]];
        for (uint32_t guess : row) ++hit[guess];
        meter.spend(row.size());
    }
    for (uint32_t i = 0; i < set.size; ++i) {
        const Row& row = rows_[set.items[i]];
        uint32_t most = 1;
        for (uint32_t guess : row) most = std::max(most, hit[guess]);
        ++codes_by_most[most];
        meter.spend(row.size());
    }

    // `room` is the weight that the guesses so far can still hit. Weights are rounded down, which keeps the bound
    // sound.
    constexpr Cost ONE = Cost(1) << 32;
    Cost total = set.size, on_branch = set.size, room = 0;
    for (uint32_t most = set.size; most; --most)
        for (uint32_t count = codes_by_most[most]; count; --count, --on_branch) {
            if (room < ONE / most) room += ONE, total += on_branch - 1;
            room -= ONE / most;
        }
    return total;
}

}  // namespace mm
