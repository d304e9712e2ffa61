// One thread's way through the multisets of a sweep (see sweep.hpp). Part of loops.hpp.

template <int SLOTS>
class Sweeper {
public:
    Sweeper(Sweep& sweep, Ranking& ranking)
        : sweep_(sweep), ranking_(ranking), pulse_(sweep.control), filter_(sweep), counter_(sweep, ranking, pulse_) {
        for (int parts = 1; parts <= slots(); ++parts) floors_[parts] = sweep.measure.floors(parts);
    }

    void run() {
        for (MultisetShare share(sweep_); share.next(pulse_);) {
            const Cost limit = ranking_.limit(share.list[lowest_bit(share.lanes)].first, !sweep_.possibles_done);
            if (limit < sweep_.floor) return;
            if (sweep_.board.colors > MANY_COLORS && shares_needless_color(share)) continue;
            for (uint32_t alive = filter_.pass(share.holds, share.lanes, limit); alive; alive &= alive - 1)
                count_if_within_limit(share.list[lowest_bit(alive)], lowest_bit(alive));
            pulse_.spend(50 + 10 * sweep_.families.list.size());
        }
    }

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS, MANY_COLORS = 12;

    int slots() const { return SLOTS ? SLOTS : sweep_.board.slots; }

    // On a board of many colors, most blocks begin with one that no possibility holds.
    MM_INLINE bool shares_needless_color(const MultisetShare& share) const {
        if (share.lanes != ~0u) return false;
        const int bits = sweep_.board.bits;
        const Code first = share.list[0].first, last = share.list[LANES - 1].first;
        for (int shift = (slots() - 1) * bits; shift && first >> shift == last >> shift; shift -= bits)
            if (const int color = int(first >> shift & ((1u << bits) - 1)); sweep_.symmetry.before(color) == color)
                return true;
        return false;
    }

    // Goes on only if an even split of each group would be enough.
    MM_INLINE void count_if_within_limit(const Multiset& multiset, int lane) {
        Split<MOST> split;
        split.totals = filter_.totals(lane);
        for (int total = 0; total <= slots(); ++total) split.sizes[total] = filter_.size(lane, total);
        split.may_win = !sweep_.possibles_done && split.sizes[slots()];  // a possible guess has all its own colors
        Cost sum = 0, most = 0;
        for (int total = 0; total <= slots(); ++total) {
            const int parts = most_parts(total, slots(), split.may_win);
            const uint32_t size = split.sizes[total];
            split.floors[total] = size < Measure::FLOORS ? floors_[parts][size] : sweep_.measure.floor(size, parts);
            sum += split.floors[total];
            most = std::max(most, split.floors[total]);
        }
        split.floor = sweep_.measure.largest ? most : sum;
        const Cost limit = ranking_.limit(multiset.first, split.may_win);
        if (split.floor <= limit) counter_.run(multiset, split, limit);
    }

    Sweep& sweep_;
    Ranking& ranking_;
    Pulse pulse_;
    const Cost* floors_[MOST + 1] = {};  // by parts
    MultisetFilter<SLOTS> filter_;
    ArrangementCounter<SLOTS> counter_;
};

void sweep(Sweep& shared, Ranking& ranking) {
    if constexpr (HAS_VECTOR_INSTRUCTIONS) {  // copies for the portable kernel too would double the time of an install
        switch (shared.board.slots) {
            case 3: return Sweeper<3>(shared, ranking).run();
            case 4: return Sweeper<4>(shared, ranking).run();
            case 5: return Sweeper<5>(shared, ranking).run();
            case 6: return Sweeper<6>(shared, ranking).run();
            case 7: return Sweeper<7>(shared, ranking).run();
        }
    }
    Sweeper<0>(shared, ranking).run();
}
