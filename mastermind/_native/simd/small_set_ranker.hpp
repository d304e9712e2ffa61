// Ranks a batch of guesses for a small set, 32 at a time (see one_step/small_sets.hpp). Part of loops.hpp.
// WIDE means that a response takes two bytes.

template <bool WIDE>
class SmallSetRanker {
public:
    explicit SmallSetRanker(SmallSet& set) : set_(set), score_(kernel().score[set.board.scoring.index()]) {}

    void run(const Batch& batch) {
        read_limits();
        const Response win = set_.board.win();
        for (size_t first = 0; first < batch.count; first += LANES) {
            uint32_t alive = pass(batch.blocks + first / LANES * set_.board.slots, first_lanes(batch.count - first));
            if (!alive) continue;
            Vec wins = splat(0);
            for (size_t code = 0; code < set_.size; ++code) {
                const Vec low = equal(load(low_[code]), splat(win & 255));
                wins = either(wins, WIDE ? both(low, equal(load(high_[code]), splat(win >> 8))) : low);
            }
            const uint32_t possible = at_most(splat(255), wins);
            for (; alive; alive &= within_limits()) {
                const int lane = lowest_bit(alive);
                alive &= alive - 1;
                set_.offer(batch, first + lane, joined_, possible >> lane & 1);
                read_limits();
            }
        }
    }

private:
    static constexpr size_t CHUNK = JOINED_AT_ONCE;  // codes between two looks at the limits

    // A goal's cost so far in each lane, in two bytes. The largest part needs only the low byte.
    struct Tally {
        Plane low, high;
        int limit;
    };

    void read_limits() {
        for (size_t goal = 0; goal < set_.goal_count; ++goal) tallies_[goal].limit = set_.limit(goal);
    }

    // Returns those of the `lanes` that stay within some goal's limit.
    MM_INLINE uint32_t pass(const Plane* guesses, uint32_t lanes) {
        const int slots = set_.board.slots;
        for (size_t goal = 0; goal < set_.goal_count; ++goal)
            store(tallies_[goal].low, splat(0)), store(tallies_[goal].high, splat(0));
        for (size_t start = 0; lanes && start < set_.size; start += CHUNK) {
            const size_t end = std::min(start + CHUNK, set_.size);
            score_({slots, end - start, guesses, 0, nullptr, 1, &set_.secrets[start]}, low_ + start,
                   WIDE ? high_ + start : nullptr);
            count_joined<WIDE>(low_, high_, start, joined_ + start);
            for (size_t goal = 0; goal < set_.goal_count; ++goal) add_costs(goal, start, end);
            lanes &= within_limits();
        }
        return lanes;
    }

    MM_INLINE void add_costs(size_t goal, size_t start, size_t end) {
        Tally& tally = tallies_[goal];
        TwoBytes cost{load(tally.low), load(tally.high)};
        if (set_.goals[goal].measure.largest) {
            for (size_t code = start; code < end; ++code)
                cost.low = greater(cost.low, add(load(joined_[code]), splat(1)));
        } else {
            const Vec steps = table(set_.steps[goal].of);
            for (size_t code = start; code < end; ++code)
                cost = plus(cost, {lookup(steps, lesser(load(joined_[code]), splat(15))), splat(0)});
        }
        store(tally.low, cost.low), store(tally.high, cost.high);
    }

    MM_INLINE uint32_t within_limits() const {
        uint32_t lanes = 0;
        for (const Tally* tally = tallies_; tally != tallies_ + set_.goal_count; ++tally) {
            if (tally->limit < 0) continue;
            const Vec borrow = lesser(sub_or_zero(load(tally->low), splat(tally->limit & 255)), splat(1));
            lanes |= at_most(add(load(tally->high), borrow), splat(tally->limit >> 8));
        }
        return lanes;
    }

    SmallSet& set_;
    const Kernel::Score score_;
    Tally tallies_[Measure::MOST];
    Plane low_[SmallSet::MAX_CODES + 1], high_[WIDE ? SmallSet::MAX_CODES + 1 : 1], joined_[SmallSet::MAX_CODES + 1];
};

void rank_small_set(SmallSet& set, const Batch& batch) {
    if (set.board.responses > 256) return SmallSetRanker<true>(set).run(batch);
    SmallSetRanker<false>(set).run(batch);
}
