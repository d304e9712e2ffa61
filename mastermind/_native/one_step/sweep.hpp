// The search of every guess, one color multiset at a time: the data that its threads share.
//
// Blacks plus whites depends only on the multisets of guess and secret. So one multiset sorts the
// possibilities into groups by that total, the same groups for all its arrangements, and a guess can
// only cut the group of total t into t + 1 parts, by blacks. That gives a floor under the cost of
// the whole multiset, which rejects most (multiset_filter.hpp). The arrangements of the others meet
// a second filter (small_set_filter.hpp or mean_filter.hpp), and the few that pass are counted
// (arrangement_counter.hpp). No filter rejects a guess that could enter the ranking.
#pragma once

#include <atomic>
#include <vector>

#include "board/position.hpp"
#include "board/symmetry.hpp"
#include "one_step/families.hpp"
#include "one_step/measure.hpp"
#include "one_step/shape.hpp"
#include "platform/control.hpp"

namespace mm {

// The parts that a guess can cut a group into. With all colors right one white alone cannot occur, so
// that group has a part fewer than the rule gives, or two without the win.
inline int most_parts(int total, int slots, bool may_win) {
    return total < slots ? total + 1 : std::max(slots - !may_win, 1);
}

// What one multiset makes of the possibilities.
template <int SLOTS>
struct Split {
    const uint8_t* totals;  // of each family, LANES apart
    uint32_t sizes[SLOTS + 1];
    Cost floors[SLOTS + 1];  // both by total
    Cost floor;
    bool may_win;  // some arrangement may be a possibility that the ranking has not seen
};

struct Sweep {
    static bool suits(const Position& position) {
        const Board& board = *position.board;
        return position.listed && board.scores_pegs && board.allows_every_arrangement();
    }

    Sweep(const Position& position, const Measure& measure, bool possibles_done, Cost floor, Control& control);

    const Board& board;
    const Position& position;
    const Measure& measure;
    Control& control;
    const bool possibles_done;  // the ranking has seen every possible code
    const Cost floor;           // under the cost of every guess still to be seen
    const Families families;
    Symmetry symmetry;
    bool skips_symmetric = false;  // counting is so dear that each arrangement is first tested for symmetry
    bool shared = false;           // long enough to hand out to threads, and to report progress
    uint32_t ticket_size = LANES;  // multisets that a thread takes at once
    std::atomic<uint64_t> tickets{0};

    bool is_possible(Code guess) const;
    void report(Code multiset) const;
};

// The multisets that one thread takes from a sweep, in order. They come from the board's list, or are
// made as needed where it has none.
class MultisetShare {
public:
    explicit MultisetShare(Sweep& sweep) : sweep_(sweep), all_(sweep.board.multisets()) {}

    // Turns to some `lanes` of a block. False when none is left.
    bool next(Pulse& pulse) {
        const uint64_t start = (sweep_.shared ? sweep_.tickets++ : ticket_++) * sweep_.ticket_size;
        if (all_.list.empty()) return make(start, pulse);
        if (start >= all_.list.size()) return false;
        const size_t block = size_t(start / LANES);
        list = &all_.list[block * LANES];
        holds = &all_.planes[block * sweep_.board.holdings()];
        lanes = first_lanes(std::min<size_t>(sweep_.ticket_size, all_.list.size() - size_t(start))) << start % LANES;
        return true;
    }

    const Multiset* list = nullptr;
    const Plane* holds = nullptr;  // as in Multisets
    uint32_t lanes = 0;

private:
    bool make(uint64_t start, Pulse& pulse);
    bool advance();

    Sweep& sweep_;
    const Multisets& all_;
    uint64_t ticket_ = 0;

    Multisets made_;
    uint64_t passed_ = 0;  // multisets up to and with `sorted_`
    Pegs sorted_{};
};

// `rank_guesses` for a position that suits the sweep.
void sweep_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                   int workers);

}  // namespace mm
