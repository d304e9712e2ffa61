// Sizes the groups of 32 multisets at once, and rejects most by their floor (see sweep.hpp). Part of loops.hpp.

// The floor of a summed measure for codes cut into so many parts, in units in which a limit fits a byte.
// It only ever rounds down, so it passes all that the exact floor would. A table has the steps of 15 sizes.
class ByteCosts {
public:
    MM_INLINE void fit(const Measure& measure, int parts, uint32_t largest, Cost limit) {
        if (limit < lowest_ || limit > highest_) refit(measure.floors(parts), largest, limit);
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

    MM_NOINLINE void refit(const Cost* floors, uint32_t largest, Cost limit) {
        for (shift_ = 0; limit >> shift_ > 254;) ++shift_;
        lowest_ = shift_ ? Cost(255) << (shift_ - 1) : -1;
        highest_ = Cost(std::min<uint64_t>((uint64_t(255) << shift_) - 1, INT64_MAX));
        tables_ = int(std::clamp((largest + 14) / 15, 1u, MOST_TABLES));
        for (int index = 0; index < tables_; ++index, floors += 15)
            for (int size = 0; size < 16; ++size)
                steps_[index][size] =
                    uint8_t(std::min<Cost>(floors[size] >> shift_, 255) - std::min<Cost>(floors[0] >> shift_, 255));
    }

    Cost lowest_ = 0, highest_ = -1;  // of the limits that the units suit
    int shift_ = 0, tables_ = 0;
    uint8_t steps_[MOST_TABLES][16];
};

template <int SLOTS>
class MultisetFilter {
public:
    explicit MultisetFilter(const Sweep& sweep)
        : sweep_(sweep), board_(sweep.board), in_bytes_(sweep.position.size <= 255),
          many_(sweep.families.list.size() > std::size(few_) ? new Plane[sweep.families.list.size()] : nullptr),
          totals_(many_ ? many_.get() : few_) {
        for (int color = 0; color < board_.colors; ++color) {
            const int before = sweep.symmetry.before(color);
            if (before == color) needless_[needless_count_++] = uint16_t(board_.holding(color, 0));
            else if (before != NO_COLOR)
                followers_[follower_count_++] = {uint16_t(board_.holding(color, 0)),
                                                 uint16_t(board_.holding(before, 0))};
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
        Vec cost = zero;
        if (sweep_.measure.largest) {
            for (int total = 0; total <= slots(); ++total) {
                const Cost room = std::min<Cost>(std::min<Cost>(limit, 255) * parts(total), 255);
                cost = either(cost, sub_or_zero(load(sizes_[total]), splat(int(room))));
            }
            return alive & at_most(cost, zero);
        }
        for (int total = 0; total <= slots(); ++total) {
            floors_[total].fit(sweep_.measure, parts(total), sweep_.position.size * 3 / 4, limit);
            cost = add_or_max(cost, floors_[total].of(load(sizes_[total])));
        }
        return alive & at_most(cost, splat(floors_[0].units(limit)));
    }

    // Of a multiset that has just passed.
    uint32_t size(int lane, int total) const {
        return in_bytes_ ? sizes_[total].lane[lane] : large_sizes_[total][lane];
    }
    const uint8_t* totals(int lane) const { return as_bytes(totals_) + lane; }  // of each family, LANES apart

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS;

    int slots() const { return SLOTS ? SLOTS : board_.slots; }
    int parts(int total) const { return most_parts(total, slots(), !sweep_.possibles_done); }

    // Takes as many families as a byte can count, and returns the next.
    MM_INLINE size_t size_groups(const Plane* holds, size_t family) {
        const Families::Family* const families = sweep_.families.list.data();
        const uint16_t* held = &sweep_.families.holdings[family * slots()];
        Plane* const totals = totals_;
        Vec sizes[MOST + 1];
        for (int total = 1; total <= slots(); ++total) sizes[total] = splat(0);
        uint32_t codes = 0;
        for (size_t end = sweep_.families.list.size(); family < end && codes + families[family].size <= 255; ++family) {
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
        for (size_t family = 0; family < sweep_.families.list.size();) {
            family = size_groups(holds, family);
            for (int total = 0; total <= slots(); ++total) add_lanes(sizes_[total], large_sizes_[total]);
        }
    }

    const Sweep& sweep_;
    const Board& board_;
    const bool in_bytes_;

    // The first holding of each color that is never worth playing, and of each that may only come in after another.
    struct Follower {
        uint16_t own, before;
    };
    uint16_t needless_[MAX_COLORS];
    Follower followers_[MAX_COLORS];
    int needless_count_ = 0, follower_count_ = 0;
    ByteCosts floors_[MOST + 1];

    Plane few_[32];
    const std::unique_ptr<Plane[]> many_;
    Plane* const totals_;  // by family, in one of those
    Plane sizes_[MOST + 1];
    uint32_t large_sizes_[MOST + 1][LANES];
};
