// Tries the arrangements of one multiset, 32 to a vector (see one_step/multiset_search.hpp). Part of loops.hpp.
//
// An arrangement is written in kinds (see one_step/shape.hpp). A filter goes first where that pays. The parts of the
// guesses that pass are counted one group at a time, until no guess of the block can still enter the ranking. Where
// they fit, costs are first rounded down to bytes, so that they stay in the vector, and only a guess that survives that
// gets its exact cost. For summed measures this saves a fifth of the time on sets of 50.
//
// In this file `alive` has a bit for each lane whose guess is still in the running.

template <int SLOTS>
class ArrangementCounter {
public:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS;

    ArrangementCounter(MultisetSearch& search, Ranking& ranking, WorkMeter& meter)
        : search_(search), board_(search.board), measure_(search.measure), ranking_(ranking), meter_(meter),
          size_(search.position.size), is_weighted_(search.families.digits), groups_(search),
          mean_filter_(search, groups_), small_set_filter_(search, ranking) {}

    // Offers the ranking every arrangement that could enter it.
    MM_NOINLINE void run(const Multiset& multiset, const Grouping<MOST>& grouping, Cost limit) {
        if (small_set_filter_.can_tell(multiset, limit)) {
            meter_.spend((SLOTS ? 50 : 500) * size_);
            if (const uint32_t blocks = small_set_filter_.mark(multiset, grouping, limit))
                try_marked(multiset, grouping, blocks);
        } else {
            try_all(multiset, grouping);
        }
    }

private:
    static constexpr uint32_t SUMS_IN_BYTES = 128;  // possibilities; past this, rounding lets too much pass
    static constexpr uint32_t WORTH_EVERY_SYMMETRY =
        threshold(2000, 14);  // possibilities; with fewer, only equal slots are compared

    static constexpr int RESPONSES = (MOST + 1) * (MOST + 2) / 2;

    int slots() const { return SLOTS ? SLOTS : board_.slots; }

    // Makes this multiset the current one.
    MM_INLINE void enter(const Multiset& multiset, const Grouping<MOST>& grouping) {
        first_ = multiset.first, may_win_ = grouping.may_win, lower_bound_ = grouping.lower_bound;
        has_family_ = grouping.sizes[slots()];
        limit_ = ranking_.limit(first_, may_win_);
        groups_.form(grouping);
        meter_.spend(20 + 5 * search_.families.list.size());
        int kind = -1;
        for (int slot = 0, run = 0; slot < slots(); ++slot) {
            const int is_new = multiset.starts >> slot & 1;
            kind += is_new, run = run * !is_new + 1;
            stock_.color[kind] =
                uint8_t(multiset.first >> (slots() - 1 - slot) * board_.bits & ((1u << board_.bits) - 1));
            stock_.left[kind] = uint8_t(run);
        }
        stock_.kinds = kind + 1;
    }

    MM_NOINLINE void try_marked(const Multiset& multiset, const Grouping<MOST>& grouping, uint32_t blocks) {
        enter(multiset, grouping);
        const Shape& shape = Shape::get(multiset.starts);
        for (uint32_t block = 0; block < blocks; ++block)
            if (const uint32_t alive = small_set_filter_.marked(block))
                if (!try_block(&shape.planes[block * slots()], alive)) return;
    }

    MM_NOINLINE void try_all(const Multiset& multiset, const Grouping<MOST>& grouping) {
        enter(multiset, grouping);
        if (search_.shared) search_.report(first_);
        const int common = slots() <= Shape::KINDS ? 0 : slots() - Shape::most_pegs(stock_.kinds);
        const Shape* shape = common <= 0 ? &Shape::get(multiset.starts) : nullptr;
        by_mean_ = !search_.families.color_counts.empty() && groups_.begin() != groups_.end() &&
                   (!shape || shape->count > LANES);
        if (by_mean_ && !mean_filter_.enter(stock_, lower_bound_, limit_)) return;
        if (shape) {
            const Plane* block = shape->planes.data();
            for (uint32_t start = 0; start < shape->count && filter_block(block, first_lanes(shape->count - start));
                 start += LANES)
                block += slots();
        } else {
            search_.symmetry.arrange(stock_, common, [&](const Pegs& pegs) { try_after(pegs, common); });
        }
        if (gathered_) try_gathered();
    }

    // The arrangements that begin with `pegs` and end with what is left in the stock.
    void try_after(const Pegs& pegs, int common) {
        Plane block[MOST];
        for (int slot = 0; slot < common; ++slot)
            store(block[slot],
                  splat(int(std::find(stock_.color, stock_.color + stock_.kinds, pegs[slot]) - stock_.color)));
        uint32_t starts = 1;
        uint64_t kinds = 0;
        for (int kind = stock_.kinds; kind--;) {
            if (!stock_.left[kind]) continue;
            starts = starts << stock_.left[kind] | 1;
            kinds = kinds << 8 | uint64_t(kind);
        }
        const Shape& shape = Shape::get(starts);
        const Plane* ending = shape.planes.data();
        for (uint32_t start = 0; start < shape.count; start += LANES) {
            for (int slot = common; slot < slots(); ++slot) store(block[slot], lookup(table(kinds), load(*ending++)));
            if (filter_block(block, first_lanes(shape.count - start))) continue;
            stock_.kinds = 0;  // ends `arrange`
            return;
        }
    }

    // Filters a block of arrangements. Those that pass are gathered until they fill a block, and are then counted.
    // False when no later arrangement can enter the ranking.
    MM_INLINE bool filter_block(const Plane* block, uint32_t alive) {
        if (!SLOTS) meter_.spend(10);
        if (by_mean_ && !(alive &= mean_filter_.pass(block))) return true;
        if (!by_mean_ && !search_.skips_symmetric) return try_block(block, alive);
        if (search_.skips_symmetric) alive = drop_symmetric(block, alive);
        if (!gathered_ && count_bits(alive) > LANES / 2) return try_block(block, alive);
        int place = gathered_;
        for (; alive; alive &= alive - 1, ++place) {
            const int lane = lowest_bit(alive);
            for (int slot = 0; slot < slots(); ++slot) waiting_[slot][place] = block[slot].lane[lane];
        }
        gathered_ = place;
        return place < LANES || try_gathered();
    }

    // Drops the arrangements that a symmetry turns into an earlier code.
    MM_INLINE uint32_t drop_symmetric(const Plane* block, uint32_t alive) {
        for (int slot = 1; slot < slots(); ++slot)
            if (const int equal_slot = search_.symmetry.equal_slot(slot); equal_slot >= 0)
                alive &= at_most(load(block[equal_slot]), load(block[slot]));
        for (uint32_t rest = size_ < WORTH_EVERY_SYMMETRY ? 0 : alive; rest; rest &= rest - 1, meter_.spend(200)) {
            const int lane = lowest_bit(rest);
            Pegs pegs;
            for (int slot = 0; slot < slots(); ++slot) pegs[slot] = stock_.color[block[slot].lane[lane]];
            alive ^= uint32_t(!search_.symmetry.is_first(pegs)) << lane;
        }
        return alive;
    }

    MM_NOINLINE bool try_gathered() {
        Plane block[MOST];
        for (int slot = 0; slot < slots(); ++slot) {
            std::memcpy(block[slot].lane, waiting_[slot], LANES);
            std::memcpy(waiting_[slot], waiting_[slot] + LANES, LANES);
        }
        const bool goes_on = try_block(block, first_lanes(gathered_));
        gathered_ = goes_on ? std::max(gathered_ - LANES, 0) : 0;
        return goes_on;
    }

    MM_INLINE Code code_in(const Plane* block, int lane) const {
        Code code = 0;
        for (int slot = 0; slot < slots(); ++slot) code = code << board_.bits | stock_.color[block[slot].lane[lane]];
        return code;
    }

    // Counts the parts of a block of guesses. False when no later arrangement can enter the ranking.
    MM_NOINLINE bool try_block(const Plane* block, uint32_t alive) {
        // Arrangements come in order, so once they pass the best code so far, a tie is no longer enough.
        if (first_ < ranking_.threshold().code) limit_ = ranking_.limit(first_ = code_in(block, 0), may_win_);
        if (limit_ < lower_bound_) return false;
        Plane guesses[2 * MOST];
        for (int slot = 0; slot < slots(); ++slot) store(guesses[slot], lookup(table(stock_.color), load(block[slot])));
        for (int slot = 0; slot < slots() && search_.families.two_rows; ++slot) {
            const Vec colors = load(guesses[slot]);
            store(guesses[slot], low_half(colors)), store(guesses[slots() + slot], high_half(colors));
        }
        meter_.spend(std::min(size_, 1000u) + 20);
        // Costs within a byte are not rounded, so then only the sizes must fit. The first group is the largest.
        const bool fits_bytes = limit_ < 255 ? groups_.begin()->size <= 255 : size_ <= SUMS_IN_BYTES;
        if (fits_bytes && !is_weighted_) alive = try_in_bytes(guesses, alive);
        if (alive) try_exactly(block, guesses, alive);
        return true;
    }

    // Returns the lanes whose cost, rounded down to a byte, is within the limit.
    MM_INLINE uint32_t try_in_bytes(const Plane* guesses, uint32_t alive) {
        Vec spent = splat(0);
        Plane sizes[MOST + 1];
        const int by_response = measure_.by_response();
        if (!part_costs_[0].suits(limit_))
            for (int response = 0; response < (by_response ? board_.responses : 1); ++response)
                part_costs_[response].fit(measure_.parts(Response(response)), size_ / 4, limit_);
        for (Group& group : groups_) {
            groups_.count(group, guesses, sizes);
            for (int blacks = 0; blacks <= group.total; ++blacks) {
                const Vec cost = part_costs_[by_response ? response_of(group, blacks) : 0].of(load(sizes[blacks]));
                spent = measure_.largest ? greater(spent, cost) : add_or_max(spent, cost);
            }
            if (!(alive &= at_most(spent, splat(part_costs_[0].units(limit_ - group.later))))) break;
        }
        return alive;
    }

    // Computes the exact cost of the `alive` lanes, and offers the ranking those within the limit.
    MM_NOINLINE void try_exactly(const Plane* block, const Plane* guesses, uint32_t alive) {
        Cost spent[LANES];
        std::fill_n(spent, LANES, measure_.is_regular() ? measure_.part(1) : 0);
        for (Group& group : groups_)
            if (!(alive = add_group(group, guesses, alive, spent))) return;
        for (; alive; alive &= alive - 1) {
            const int lane = lowest_bit(alive);
            const Code code = code_in(block, lane);
            const Cost cost = spent[lane] + shortfall(lane);
            if (cost > ranking_.limit(code, may_win_)) continue;
            const bool possible = has_family_ && search_.position.contains(code);
            ranking_.offer(
                {Ranked::key_of(cost, possible), code, possible && is_weighted_ ? board_.weight_of(code) : 0});
            limit_ = ranking_.limit(first_, may_win_);
        }
    }

    // How much the exact cost of a guess is above the sum of `Measure::at_least`.
    MM_INLINE Cost shortfall(int lane) {
        Cost cost = 0;
        for (const Group& group : groups_) {
            for (int blacks = 0; blacks <= group.total && measure_.is_slow(group.size); ++blacks) {
                const uint32_t size = sizes_of(group)[blacks][lane];
                cost += measure_.part(size) - measure_.at_least(size);
            }
        }
        return cost;
    }

    MM_INLINE Response response_of(const Group& group, int blacks) const {
        return Response(board_.first_response[blacks] + std::max(group.total - blacks, 0));
    }
    MM_INLINE auto* sizes_of(const Group& group) { return sizes_ + group.total * (group.total + 1) / 2; }

    // Adds the cost of a group's parts to each `alive` lane, and returns the lanes that can still stay within the
    // limit.
    MM_INLINE uint32_t add_group(Group& group, const Plane* guesses, uint32_t alive, Cost* spent) {
        auto* const sizes = sizes_of(group);
        uint32_t still = 0;
        groups_.count(group, guesses, sizes, meter_);
        const Cost allowed = limit_ - group.later;
        for (; alive; alive &= alive - 1) {
            const int lane = lowest_bit(alive);
            Cost cost = spent[lane];
            for (int blacks = 0; blacks <= group.total; ++blacks)
                cost = measure_.join(cost, measure_.at_least(sizes[blacks][lane], response_of(group, blacks)));
            spent[lane] = cost;
            still |= uint32_t(cost <= allowed) << lane;
        }
        return still;
    }

    MultisetSearch& search_;
    const Board& board_;
    const Measure& measure_;
    Ranking& ranking_;
    WorkMeter& meter_;
    const uint32_t size_;
    const bool is_weighted_;
    Groups<SLOTS> groups_;
    MeanFilter<SLOTS> mean_filter_;
    SmallSetFilter<SLOTS> small_set_filter_;
    ByteCosts part_costs_[RESPONSES];   // by response, or only the first
    uint32_t sizes_[RESPONSES][LANES];  // of the block's parts, by total and then by blacks; see `add_group`

    // The current multiset.
    Stock stock_;
    Code first_ = 0;  // no arrangement that is still to be counted is earlier
    bool may_win_ = false, by_mean_ = false;
    bool has_family_ = false;  // some possibility has this multiset
    Cost lower_bound_ = 0, limit_ = 0;
    uint8_t waiting_[MOST][2 * LANES] = {};
    int gathered_ = 0;
};
