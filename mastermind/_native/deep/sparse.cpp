// Counts the hits of a block of guesses at a time. Then takes the codes off the branch, the cheapest first.
#include "deep/sparse.hpp"

namespace mm {
namespace {

constexpr uint32_t TOGETHER_PERCENT =
    threshold(60, 20);  // of a set; the bound seldom helps if a good guess has no part this large

using Lanes = std::array<int16_t, LANES>;

// For each code, the most codes hit by any guess that hits it.
std::vector<int16_t> most_hits(const Set& set, const ResponseCells& cells, Control& control) {
    std::vector<Lanes> responses(set.size), most(set.size);
    WorkMeter meter(control);
    for (size_t block = 0; block < cells.blocks; ++block) {
        meter.spend(set.size * LANES);
        // Boyer and Moore's vote, which finds the response of more than half of the codes if there is one.
        Lanes usual = {}, lead = {}, hits = {};
        for (size_t code = 0; code < set.size; ++code) {
            const Plane* cell = cells.first + set.items[code] * cells.stride + block;
            const Plane low = *cell, high = cells.high ? cell[cells.high] : Plane{};
            for (int lane = 0; lane < LANES; ++lane) {
                const int16_t response = int16_t(low.lane[lane] | high.lane[lane] << 8);
                responses[code][lane] = response;
                usual[lane] += (lead[lane] == 0) * (response - usual[lane]);  // a product vectorizes; a branch does not
                lead[lane] += 2 * (usual[lane] == response) - 1;
            }
        }
        for (const Lanes& row : responses)
            for (int lane = 0; lane < LANES; ++lane) hits[lane] += row[lane] != usual[lane];
        for (size_t code = 0; code < set.size; ++code)
            for (int lane = 0; lane < LANES; ++lane)
                most[code][lane] =
                    std::max(most[code][lane], int16_t(hits[lane] * (responses[code][lane] != usual[lane])));
    }
    std::vector<int16_t> result;
    for (const Lanes& row : most) {
        int16_t largest = 1;
        for (int16_t hits : row) largest = std::max(largest, hits);
        result.push_back(largest);
    }
    return result;
}

}  // namespace

Cost lower_bound_by_hits(const Set& set, const Partition& best, const ResponseCells& cells, Control& control) {
    auto holds_most = [&](Response response) { return 100 * best.sizes[response] >= TOGETHER_PERCENT * set.size; };
    if (set.size > INT16_MAX || std::none_of(best.begin(), best.end(), holds_most)) return 0;
    std::vector<int16_t> hits = most_hits(set, cells, control);
    std::sort(hits.rbegin(), hits.rend());

    // `room` is what the guesses so far can still pay. Prices are rounded down, which keeps the bound sound.
    constexpr Cost ONE = Cost(1) << 32;
    Cost total = set.source->weight(set), followers = total, room = 0;
    for (uint32_t gone = 0; gone < set.size; ++gone) {
        followers -= set.source->weight({set.source, set.items + gone, 1});  // a set has its heaviest codes first
        const Cost price = ONE / hits[gone];
        if (room < price) {
            room += ONE;
            total += followers;
        }
        room -= price;
    }
    return total;
}

}  // namespace mm
