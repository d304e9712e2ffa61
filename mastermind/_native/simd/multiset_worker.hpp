// One thread's loop over the multisets of a multiset search (see one_step/multiset_search.hpp). Part of loops.hpp.
//
// Multisets come in order, and no arrangement comes before the sorted one. So the limit for a multiset's sorted code
// holds for all later guesses, and the loop ends when that limit is below the lower bound of the whole search.

template <int SLOTS>
class MultisetWorker {
public:
    MultisetWorker(MultisetSearch& search, Ranking& ranking)
        : search_(search), ranking_(ranking), meter_(search.control, false), filter_(search),
          counter_(search, ranking, meter_) {
        for (int total = 0; total <= slots(); ++total)
            lower_bounds_[total] = search.measure.group_bounds(total, slots(), false);
        if (!search.possibles_done) lower_bounds_[slots() + 1] = search.measure.group_bounds(slots(), slots(), true);
    }

    void run() {
        for (MultisetCursor cursor(search_); cursor.next(meter_);) {
            const Cost limit = ranking_.limit(cursor.list[lowest_bit(cursor.lanes)].first, !search_.possibles_done);
            if (limit < search_.lower_bound) return;
            if (search_.board.colors > MANY_COLORS && shares_needless_color(cursor)) continue;
            for (uint32_t alive = filter_.pass(cursor.holds, cursor.lanes, limit); alive; alive &= alive - 1)
                count_if_within_limit(cursor.list[lowest_bit(alive)], lowest_bit(alive));
            meter_.spend(50 + 10 * search_.families.list.size());
        }
    }

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS, MANY_COLORS = 12;

    int slots() const { return SLOTS ? SLOTS : search_.board.slots; }

    // Whether all multisets of the block begin with a color that is never worth playing. On a board of many colors,
    // most blocks do.
    MM_INLINE bool shares_needless_color(const MultisetCursor& cursor) const {
        if (cursor.lanes != ~0u) return false;
        const int bits = search_.board.bits;
        const Code first = cursor.list[0].first, last = cursor.list[LANES - 1].first;
        for (int shift = (slots() - 1) * bits; shift && first >> shift == last >> shift; shift -= bits)
            if (const int color = int(first >> shift & ((1u << bits) - 1)); search_.symmetry.before(color) == color)
                return true;
        return false;
    }

    // Computes the exact lower bound of a multiset, and tries its arrangements only if that bound is within the limit.
    MM_INLINE void count_if_within_limit(const Multiset& multiset, int lane) {
        Grouping<MOST> grouping;
        grouping.totals = filter_.totals(lane);
        Cost alone[MOST + 1] = {};
        if (search_.alone.empty())
            for (int total = 0; total <= slots(); ++total) grouping.sizes[total] = filter_.size(lane, total);
        else weigh_groups(grouping, alone);
        grouping.may_win = !search_.possibles_done && grouping.sizes[slots()];  // a possibility has all its own colors
        Cost sum = 0, most = 0;
        for (int total = 0; total <= slots(); ++total) {
            const Cost even = lower_bounds_[total + (total == slots() && grouping.may_win)](grouping.sizes[total]);
            grouping.lower_bounds[total] = std::max(even, alone[total]);
            sum += grouping.lower_bounds[total];
            most = std::max(most, grouping.lower_bounds[total]);
        }
        grouping.lower_bound = search_.measure.largest ? most : sum;
        const Cost limit = ranking_.limit(multiset.first, grouping.may_win);
        if (grouping.lower_bound <= limit) counter_.run(multiset, grouping, limit);
    }

    // Also adds up what the codes of each group would cost alone, which is a second lower bound on the group.
    MM_NOINLINE void weigh_groups(Grouping<MOST>& grouping, Cost* alone) const {
        std::fill_n(grouping.sizes, slots() + 1, 0);
        for (size_t family = 0; family < search_.alone.size(); ++family) {
            const uint8_t total = grouping.totals[family * LANES];
            grouping.sizes[total] += search_.families.list[family].weight;
            alone[total] += search_.alone[family];
        }
    }

    MultisetSearch& search_;
    Ranking& ranking_;
    WorkMeter meter_;
    Measure::GroupBounds lower_bounds_[MOST + 2] = {};  // by total; the last is for a multiset that may win
    MultisetFilter<SLOTS> filter_;
    ArrangementCounter<SLOTS> counter_;
};

void search_multisets(MultisetSearch& shared, Ranking& ranking) {
    if constexpr (HAS_VECTOR_INSTRUCTIONS) {  // copies for the portable kernel too would double the time of an install
        switch (shared.board.slots) {
            case 3: return MultisetWorker<3>(shared, ranking).run();
            case 4: return MultisetWorker<4>(shared, ranking).run();
            case 5: return MultisetWorker<5>(shared, ranking).run();
            case 6: return MultisetWorker<6>(shared, ranking).run();
            case 7: return MultisetWorker<7>(shared, ranking).run();
        }
    }
    MultisetWorker<0>(shared, ranking).run();
}
