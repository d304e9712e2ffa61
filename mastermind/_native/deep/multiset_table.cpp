// Computes the rows in the order of the board's multisets, and then sorts their lanes.
#include "deep/multiset_table.hpp"

#include <numeric>

#include "one_step/families.hpp"
#include "one_step/measure.hpp"

namespace mm {

MultisetTable::MultisetTable(const Board& board, const std::vector<Code>& codes, Control& control) {
    const Families families(Position::of_list(board, codes, 0), {}, false, control);
    const size_t rows = families.list.size(), all_blocks = blocks_for(board.multisets().list.size());
    std::vector<Plane> sizes(all_blocks * size_t(board.slots + 1));  // by block, and then by the pegs shared
    const std::vector<Plane> unsorted = families.totals(board, sizes.data(), control);
    ColorBits present = 0;
    for (Code code : codes) present |= board.color_bits(code);

    const std::vector<uint16_t> lanes = sort_lanes(board, sizes, ~present);
    const size_t blocks = most_parts_.size();
    rows_.resize(rows * blocks);
    WorkMeter meter(control);
    for (size_t row = 0; row < rows; ++row) {
        meter.spend(lanes.size());
        const uint8_t* const from = as_bytes(&unsorted[row * all_blocks]);
        std::transform(lanes.begin(), lanes.end(), as_bytes(&rows_[row * blocks]),
                       [from](uint16_t lane) { return from[lane]; });
    }
    for (uint64_t place : families.places) starts_.push_back(uint32_t((place >> 8) * blocks));
}

// Sets `multisets_` and `most_parts_`, and returns each lane's index among the board's multisets.
std::vector<uint16_t> MultisetTable::sort_lanes(const Board& board, const std::vector<Plane>& sizes, ColorBits absent) {
    const Multisets& all = board.multisets();
    std::vector<Plane> planes(blocks_for(all.list.size()));
    const Plane* size = sizes.data();
    for (Plane& plane : planes) {
        Plane sum{};
        for (int shared = 0; shared <= board.slots; ++shared, ++size) {
            const uint8_t most = uint8_t(mm::most_parts(shared, board.slots, true));
            for (int lane = 0; lane < LANES; ++lane) sum.lane[lane] += std::min(size->lane[lane], most);
        }
        plane = sum;
    }
    const uint8_t* const parts = as_bytes(planes.data());

    std::vector<uint16_t> kept;
    kept.reserve(all.list.size());
    uint16_t places[MAX_PEG_RESPONSES + 2] = {};  // a counting sort, most parts first
    for (size_t index = 0; index < all.list.size(); ++index) {
        if (!uses_first_absent(board, all.list[index].color_bits, absent)) continue;
        kept.push_back(uint16_t(index));
        ++places[board.responses - parts[index] + 1];
    }
    std::partial_sum(places, places + board.responses + 1, places);
    std::vector<uint16_t> lanes(kept.size());
    for (uint16_t index : kept) lanes[places[board.responses - parts[index]]++] = index;

    multisets_.resize(lanes.size());
    for (size_t lane = 0; lane < lanes.size(); ++lane) multisets_[lane] = &all.list[lanes[lane]];
    for (size_t lane = 0; lane < lanes.size(); lane += LANES) most_parts_.push_back(parts[lanes[lane]]);
    while (most_parts_.size() % MultisetRows::AT_ONCE) most_parts_.push_back(0);
    return lanes;
}

MultisetRows MultisetTable::rows_of(const Set& set) const {
    MultisetRows rows;
    rows.layout = {set.source->board.slots, set.source->branching, most_parts_.size(), most_parts_.data()};
    rows.count = set.size;
    for (uint32_t i = 0; i < set.size; ++i) rows.of[i] = &rows_[starts_[set.items[i]]];
    return rows;
}

}  // namespace mm
