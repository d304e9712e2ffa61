// Computes the group sizes of 32 multisets at once, and rejects most multisets by their lower bound (see
// one_step/multiset_search.hpp). Part of loops.hpp.
//
// The bound is only ever rounded down here, so every multiset that the exact bound would pass also passes.

// A table of costs by size, for 32 sizes at once. Costs are scaled down by a power of two, so that the limit fits a
// byte, and are rounded down. A look-up has 16 entries, so each table holds the increase in cost over 15 further sizes.
class ByteCosts {
public:
    // The scale depends only on the limit, so tables that were fitted to the same limit have the same unit.
    MM_INLINE bool suits(Cost limit) const { return limit >= lowest_ && limit <= highest_; }

    // Sizes well above `largest` get a cost that is too low.
    MM_NOINLINE void fit(const Cost* costs, uint32_t largest, Cost limit) {
        shift_ = limit > 254 ? highest_bit(uint64_t(limit / 255)) + 1 : 0;
        lowest_ = shift_ ? Cost(255) << (shift_ - 1) : -1;
        highest_ = Cost(std::min<uint64_t>((uint64_t(255) << shift_) - 1, INT64_MAX));
        tables_ = int(std::clamp((largest + 14) / 15, 1u, MOST_TABLES));
        for (int index = 0; index < tables_; ++index, costs += 15)
            for (int size = 0; size < 16; ++size)
                steps_[index][size] =
                    uint8_t(std::min<Cost>(costs[size] >> shift_, 255) - std::min<Cost>(costs[0] >> shift_, 255));
    }

    MM_INLINE int units(Cost cost) const { return int(std::max<Cost>(cost, 0) >> shift_); }
    MM_INLINE Vec of(const Vec& sizes) const {
        const Vec last = splat(15);
        Vec size = sizes, cost = lookup(table(steps_[0]), lesser(size, last));
        for (int index = 1; index < tables_; ++index) {
            size = sub_or_zero(size, last);
            cost = add(cost, lookup(table(steps_[index]), lesser(size, last)));
        }
        return cost;
    }

private:
    static constexpr uint32_t MOST_TABLES = 10;

    Cost lowest_ = 0, highest_ = -1;  // the range of limits that the present scale suits
    int shift_ = 0, tables_ = 0;
    uint8_t steps_[MOST_TABLES][16];
};

template <int SLOTS>
class MultisetFilter {
public:
    explicit MultisetFilter(const MultisetSearch& search)
        : search_(search), board_(search.board), measure_(search.floor.counted()),
          in_bytes_(search.position.size <= 255),
          many_(search.families.list.size() > std::size(few_) ? new Plane[search.families.list.size()] : nullptr),
          totals_(many_ ? many_.get() : few_) {
        for (int color = 0; color < board_.colors; ++color) {
            const int before = search.symmetry.before(color);
            if (before == color) needless_[needless_count_++] = uint16_t(board_.occurrence(color, 0));
            else if (before != NO_COLOR)
                followers_[follower_count_++] = {uint16_t(board_.occurrence(color, 0)),
                                                 uint16_t(board_.occurrence(before, 0))};
        }
    }

    // Keeps the multisets of a block that symmetry leaves, and that might cost `limit` or less.
    MM_INLINE uint32_t pass(const Plane* holds, uint32_t alive, Cost limit) {
        const Vec zero = splat(0);
        Vec early = zero;
        for (int i = 0; i < needless_count_; ++i) early = either(early, load(holds[needless_[i]]));
        for (int i = 0; i < follower_count_; ++i)
            early = either(early, without(load(holds[followers_[i].own]), load(holds[followers_[i].before])));
        if (!(alive &= at_most(early, zero))) return 0;
        if (!in_bytes_) return size_large_groups(holds), alive;

        size_groups(holds, 0);
        limit -= search_.floor.offset;
        if (limit < 0) return 0;
        Vec cost = zero;
        if (!lower_bounds_[0].suits(limit))
            for (int total = 0; total <= slots(); ++total)
                lower_bounds_[total].fit(measure_.group_bounds(total, slots(), !search_.possibles_done).table,
                                         search_.position.size * 3 / 4, limit);
        for (int total = 0; total <= slots(); ++total) {
            const Vec own = lower_bounds_[total].of(load(sizes_[total]));
            cost = measure_.largest ? greater(cost, own) : add_or_max(cost, own);
        }
        return alive & at_most(cost, splat(lower_bounds_[0].units(limit)));
    }

    // The number of codes in a group of a multiset that has just passed.
    uint32_t size(int lane, int total) const {
        return in_bytes_ ? sizes_[total].lane[lane] : large_sizes_[total][lane];
    }
    const uint8_t* totals(int lane) const { return as_bytes(totals_) + lane; }  // by family, LANES apart

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS;

    int slots() const { return SLOTS ? SLOTS : board_.slots; }

    // Adds up the groups of as many families as a byte can count, from `family` on. Returns the next family.
    MM_INLINE size_t size_groups(const Plane* holds, size_t family) {
        const Families::Family* const families = search_.families.list.data();
        const uint16_t* held = &search_.families.occurrences[family * slots()];
        Plane* const totals = totals_;
        Vec sizes[MOST + 1];
        for (int total = 1; total <= slots(); ++total) sizes[total] = splat(0);
        uint32_t codes = 0;
        for (size_t end = search_.families.list.size(); family < end && codes + families[family].size <= 255;
             ++family) {
            const Vec size = splat(int(families[family].size));
            codes += families[family].size;
            Vec shared = load(holds[*held++]);
            for (int slot = 1; slot < slots(); ++slot) shared = add(shared, load(holds[*held++]));
            store(totals[family], shared);
            for (int total = 1; total <= slots(); ++total)
                sizes[total] = add(sizes[total], both(equal(shared, splat(total)), size));
        }
        Vec rest = splat(int(codes));
        for (int total = 1; total <= slots(); ++total)
            store(sizes_[total], sizes[total]), rest = sub(rest, sizes[total]);
        store(sizes_[0], rest);
        return family;
    }

    MM_NOINLINE void size_large_groups(const Plane* holds) {
        std::memset(large_sizes_, 0, sizeof *large_sizes_ * (slots() + 1));
        for (size_t family = 0; family < search_.families.list.size();) {
            family = size_groups(holds, family);
            for (int total = 0; total <= slots(); ++total) add_lanes(sizes_[total], large_sizes_[total]);
        }
    }

    const MultisetSearch& search_;
    const Board& board_;
    const Measure& measure_;
    const bool in_bytes_;

    // For symmetry: the first occurrence of each color that is never worth playing, and of each color that may only be
    // used together with an earlier one.
    struct Follower {
        uint16_t own, before;
    };
    uint16_t needless_[MAX_COLORS];
    Follower followers_[MAX_COLORS];
    int needless_count_ = 0, follower_count_ = 0;
    ByteCosts lower_bounds_[MOST + 1];

    Plane few_[32];
    const std::unique_ptr<Plane[]> many_;
    Plane* const totals_;  // by family; points to `few_` or `many_`
    Plane sizes_[MOST + 1];
    uint32_t large_sizes_[MOST + 1][LANES];
};
