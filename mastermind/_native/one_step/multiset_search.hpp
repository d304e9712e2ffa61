// The search for the best guess under blacks and whites, one multiset of colors at a time. This file has the data that
// its threads share; their loops are in simd/. docs/architecture.md has an example.
//
// The total of blacks plus whites depends only on the multisets of guess and secret. So a multiset sorts the
// possibilities into groups by that total, and the groups are the same for all its arrangements. A guess can only cut
// the group of total t into t + 1 parts, by blacks. Cutting every group evenly therefore gives a lower bound on the
// cost of every arrangement, which rejects most multisets (multiset_filter.hpp). The arrangements of the others meet a
// second filter (small_set_filter.hpp or mean_filter.hpp), and the parts of the few that pass are counted
// (arrangement_counter.hpp). No filter rejects a guess that could enter the ranking.
//
// With weights, the size of a group or a part is its weight. The multiset filter and the small-set filter count codes,
// and so use the measure's `Floor`.
#pragma once

#include <atomic>

#include "board/position.hpp"
#include "one_step/families.hpp"
#include "one_step/ranking.hpp"
#include "one_step/shape.hpp"

namespace mm {

// How one multiset sorts the possibilities into groups, and the lower bounds of each group and of all together.
template <int SLOTS>
struct Grouping {
    const uint8_t* totals;  // the total of each family, LANES bytes apart
    uint32_t sizes[SLOTS + 1];
    Cost lower_bounds[SLOTS + 1];  // both arrays are indexed by total
    Cost lower_bound;
    bool may_win;  // some arrangement may be a possibility that the ranking has not seen
};

struct MultisetSearch {
    static bool suits(const Position& position) {
        const Board& board = *position.board;
        return position.listed && board.scores_pegs && board.allows_every_arrangement() && !position.possible_only;
    }

    MultisetSearch(const Position& position, const std::vector<uint32_t>& weights, const Measure& measure,
                   bool possibles_done, Cost lower_bound, Control& control);

    const Board& board;
    const Position& position;
    const Measure& measure;
    Control& control;
    const bool possibles_done;  // the ranking has seen every possible code
    const Cost lower_bound;     // on the cost of every guess that is still to be seen
    const Floor floor;
    const Families families;
    std::vector<Cost> alone;  // with weights, by family: the sum of `Floor::alone` over its members
    Symmetry symmetry;
    bool skips_symmetric = false;  // counting is so expensive that each arrangement is first tested for symmetry
    bool shared = false;           // the search is long enough to share among threads, and to report progress
    uint32_t task_size = LANES;    // multisets that a thread takes at once
    std::atomic<uint64_t> next_task{0};

    void report(Code multiset) const;

private:
    bool equate_slots();
};

// The multisets that one thread takes from a search, in order. They come from the board's list, or are generated as
// needed if the board has too many to list.
class MultisetCursor {
public:
    explicit MultisetCursor(MultisetSearch& search) : search_(search), all_(search.board.multisets()) {}

    // Moves to the next task: the multisets in some `lanes` of the block `list`. False when none is left.
    bool next(WorkMeter& meter) {
        const uint64_t start = (search_.shared ? search_.next_task++ : next_own_task_++) * search_.task_size;
        if (all_.list.empty()) return make(start, meter);
        if (start >= all_.list.size()) return false;
        const size_t block = size_t(start / LANES);
        list = &all_.list[block * LANES];
        holds = &all_.planes[block * search_.board.occurrences()];
        lanes = first_lanes(std::min<size_t>(search_.task_size, all_.list.size() - size_t(start))) << start % LANES;
        return true;
    }

    const Multiset* list = nullptr;
    const Plane* holds = nullptr;  // the block's planes of occurrences; see `Multisets`
    uint32_t lanes = 0;

private:
    bool make(uint64_t start, WorkMeter& meter);
    bool advance();

    MultisetSearch& search_;
    const Multisets& all_;
    uint64_t next_own_task_ = 0;

    Multisets made_;
    uint64_t passed_ = 0;  // the number of multisets up to and including `sorted_`
    Pegs sorted_{};
};

// `rank_guesses` for a position that suits the multiset search.
void rank_by_multisets(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                       int workers);

}  // namespace mm
