// One thread's share of a sweep (see sweep.hpp for the idea). Part of kernel_loops.hpp.
//
// SMALL is for sets that fit one word, which are most of them. Costs are then rounded down into
// bytes and stay in the vector; a guess that survives is costed exactly.

template <int SLOTS, bool SMALL>
class Sweeper {
public:
    Sweeper(Sweep& sweep, Ranking& ranking)
        : sweep_(sweep),
          board_(sweep.board),
          measure_(sweep.measure),
          ranking_(ranking),
          pulse_(sweep.control),
          size_(sweep.position.size),
          reach_(size_t(slots() + 1) * (slots() + 2) * words()),
          members_(SMALL ? 0 : size_) {}

    void run() {
        for (size_t word = 0; word < words(); ++word)
            for (int depth = 0; depth <= slots(); ++depth)
                reach(depth, 0)[word] = ~uint64_t(0) >> (word + 1 == words() ? 63 - (size_ - 1) % 64 : 0);
        ticket_ = sweep_.shared ? sweep_.tickets++ : 0;
        if (SMALL && !board_.multisets().codes.empty()) scan_multisets();
        else choose_peg(0, 0, 0, 1);
    }

private:
    static constexpr int MOST = SLOTS ? SLOTS : MAX_SLOTS;

    // The possibilities with one total of key pegs.
    struct Group {
        int total;
        uint32_t size;
        Cost floor;
        Cost later;                // the floor of the groups after this one
        uint64_t bits;             // when SMALL
        const uint32_t* members;   // otherwise, once they are needed
    };

    int slots() const { return SLOTS ? SLOTS : board_.slots; }
    size_t words() const { return SMALL ? 1 : sweep_.words; }

    // The possibilities that share at least `total` colors with the first `depth` pegs.
    uint64_t* reach(int depth, int total) { return &reach_[(size_t(depth) * (slots() + 2) + total) * words()]; }

    // The highest cost with which a code from `first` on would enter the ranking.
    Cost limit(Code first, bool may_win) const {
        const Ranked& bar = ranking_.bar();
        Cost key = bar.key - (first >= bar.code) - !may_win;
        return key < 0 ? -1 : key / 2;
    }

    MM_INLINE void add_peg(int depth, int color, int earlier) {
        multiset_[depth] = uint8_t(color);
        const size_t count = words();
        const uint64_t* holders = &sweep_.holders[board_.holding(color, earlier) * count];
        const uint64_t* before = reach(depth, 0);
        uint64_t* after = reach(depth + 1, 0);
        for (int total = 1; total <= depth + 1; ++total, before += count)
            for (size_t word = 0; word < count; ++word)
                after[total * count + word] = before[count + word] | (before[word] & holders[word]);
    }

    // The quick way through the multisets: only those that the sieve lets pass are screened.
    void scan_multisets() {
        const Multisets& all = board_.multisets();
        Sieve<SLOTS> sieve(sweep_);
        for (size_t block = ticket_; block < blocks_for(all.codes.size());) {
            const Code* codes = &all.codes[block * LANES];
            const Cost bound = limit(codes[0], !sweep_.possibles_done);
            if (bound < sweep_.floor) return;
            for (uint32_t alive = sieve.pass(block, bound); alive; alive &= alive - 1) {
                const Code code = codes[lowest_bit(alive)];
                const Pegs pegs = board_.unpack(code);
                uint32_t shape = 0;
                for (int slot = 0, earlier = 0; slot < slots(); ++slot) {
                    earlier = (earlier + 1) * (slot && pegs[slot] == pegs[slot - 1]);
                    add_peg(slot, pegs[slot], earlier);
                    shape |= uint32_t(!earlier) << slot;
                }
                screen(code, shape);
            }
            pulse_.spend(4 * size_);
            block = sweep_.shared ? sweep_.tickets++ : block + 1;
        }
    }

    // Goes through the multisets as sorted codes, in order. False when no later one can matter.
    bool choose_peg(int depth, int from, Code start, uint32_t starts) {
        const int rest = slots() - 1 - depth;
        const int end = board_.colors - (board_.repeats ? 0 : rest);
        for (int color = from; color < end; ++color) {
            if (!sweep_.symmetry.may_add(counts_, color)) continue;
            const Code code = start << board_.bits | Code(color);
            if (rest && limit(code << rest * board_.bits, !sweep_.possibles_done) < sweep_.floor) return false;
            if (!rest && sweep_.shared && passed_++ != ticket_) continue;

            add_peg(depth, color, counts_[color]);
            const uint32_t shape = starts | uint32_t(!counts_[color]) << depth;
            if (rest) {
                ++counts_[color];
                bool go_on = choose_peg(depth + 1, color + !board_.repeats, code, shape);
                --counts_[color];
                if (!go_on) return false;
            } else {
                screen(code, shape);
                if (sweep_.shared) ticket_ = sweep_.tickets++;
            }
        }
        pulse_.spend(size_t(end - from) * 8 * words());
        return true;
    }

    // Sizes the groups of the multiset, and goes on only if an even split of each would be enough.
    MM_INLINE void screen(Code first, uint32_t shape) {
        uint32_t sizes[MOST + 1], above = 0;
        for (int total = slots(); total > 0; --total) {
            uint32_t count = 0;
            for (size_t word = 0; word < words(); ++word) count += count_bits(reach(slots(), total)[word]);
            sizes[total] = count - above;
            above = count;
        }
        sizes[0] = size_ - above;

        // A possible guess shares all its colors with itself.
        const bool may_win = !sweep_.possibles_done && sizes[slots()];
        Cost floors[MOST + 1], sum = 0, most = 0;
        for (int total = 0; total <= slots(); ++total) {
            const int parts = most_parts(total, slots(), may_win);
            floors[total] = SMALL ? measure_.small_floor(sizes[total], parts) : measure_.floor(sizes[total], parts);
            sum += floors[total];
            most = std::max(most, floors[total]);
        }
        const Cost bound = limit(first, may_win);
        if ((measure_.largest ? most : sum) > bound) return;

        first_ = first, may_win_ = may_win, limit_ = bound;
        form_groups(sizes, floors, sum);
        try_arrangements(shape);
    }

    // The largest group goes first, as the likeliest to rule a guess out.
    MM_INLINE void form_groups(const uint32_t* sizes, const Cost* floors, Cost later) {
        int count = 0, largest = 0;
        uint32_t most = 0;
        for (int total = 0; total <= slots(); ++total) {
            uint64_t bits = SMALL ? reach(slots(), total)[0] ^ reach(slots(), total + 1)[0] : 0;
            groups_[count] = {total, sizes[total], floors[total], 0, bits, nullptr};
            largest = sizes[total] > most ? count : largest;
            most = std::max(most, sizes[total]);
            count += sizes[total] > 1;  // one code alone costs what a perfect split does
        }
        group_count_ = count;
        std::swap(groups_[0], groups_[largest]);
        for (int index = 0; index < count; ++index)
            groups_[index].later = measure_.largest ? 0 : later -= groups_[index].floor;
        listed_ = 0;
    }

    MM_NOINLINE void try_arrangements(uint32_t starts) {
        if (sweep_.shared) sweep_.report(multiset_);
        if (slots() <= Shape::MAX_SLOTS && (SMALL || !sweep_.sift)) {
            uint64_t colors = 0;
            for (int slot = slots(); slot--;)
                colors = starts >> slot & 1 ? colors << 8 | multiset_[slot] : colors;
            return try_endings(0, starts | 1u << slots(), colors);
        }
        Stock stock;
        for (int slot = 0; slot < slots(); ++slot) {
            if (starts >> slot & 1) stock.color[stock.kinds] = multiset_[slot], stock.left[stock.kinds++] = 0;
            ++stock.left[stock.kinds - 1];
        }
        if (sweep_.sift) return try_first_codes(stock);

        const int common = slots() - Shape::MAX_SLOTS;
        sweep_.symmetry.arrange(stock, common, [&](const Pegs& pegs) { try_after(pegs, common, stock); });
    }

    // The arrangements that begin with `pegs` and end with what is left in `stock`.
    void try_after(const Pegs& pegs, int common, const Stock& stock) {
        for (int slot = 0; slot < common; ++slot) store(block_[slot], splat(pegs[slot]));
        uint32_t starts = 1;
        uint64_t colors = 0;
        for (int kind = stock.kinds; kind--;) {
            if (!stock.left[kind]) continue;
            starts = starts << stock.left[kind] | 1;
            colors = colors << 8 | stock.color[kind];
        }
        try_endings(common, starts, colors);
    }

    MM_INLINE void try_endings(int common, uint32_t starts, uint64_t colors) {
        const Shape*& shape = shapes_[starts & ((1 << Shape::MAX_SLOTS) - 1)];
        if (!shape) shape = &Shape::get(starts);
        const Vec names = table(colors);
        const Plane* ending = shape->planes.data();
        for (uint32_t start = 0; start < shape->count; start += LANES) {
            for (int slot = common; slot < slots(); ++slot) store(block_[slot], lookup(names, load(*ending++)));
            try_block(std::min<uint32_t>(shape->count - start, LANES));
        }
    }

    void try_first_codes(Stock& stock) {
        uint32_t lanes = 0;
        sweep_.symmetry.arrange(stock, slots(), [&](const Pegs& pegs) { sift(pegs, lanes); });
        if (lanes) try_block(lanes);
    }

    void sift(const Pegs& pegs, uint32_t& lanes) {
        pulse_.spend(200);
        if (!sweep_.symmetry.is_first(pegs)) return;
        for (int slot = 0; slot < slots(); ++slot) block_[slot].lane[lanes] = pegs[slot];
        if (++lanes == LANES) try_block(LANES), lanes = 0;
    }

    MM_INLINE void try_block(uint32_t lanes) {
        const uint32_t filled = ~uint32_t(0) >> (LANES - lanes);
        if (const uint32_t alive = SMALL ? try_in_bytes(filled) : filled) try_exactly(alive);
    }

    // Counts the next `count` (at most 255) secrets by their blacks against each guess of the block,
    // and hands over each count. No secret of the group has more than TOTAL blacks.
    template <int TOTAL, class Next, class Take>
    MM_INLINE void count_with(int any_total, uint32_t count, Next& next, Take& take) const {
        const int total = TOTAL < 0 ? any_total : TOTAL;
        Vec guess[MOST], sizes[MOST + 1];
        for (int slot = 0; slot < slots(); ++slot) guess[slot] = load(block_[slot]);
        for (int blacks = 1; blacks <= total; ++blacks) sizes[blacks] = splat(0);
        for (uint32_t i = 0; total && i < count; ++i) {
            const uint32_t* secret = &sweep_.pegs[size_t(next()) * slots()];
            Vec minus_blacks = equal(guess[0], splat4(secret[0]));
            for (int slot = 1; slot < slots(); ++slot)
                minus_blacks = add(minus_blacks, equal(guess[slot], splat4(secret[slot])));
            for (int blacks = 1; blacks <= total; ++blacks)
                sizes[blacks] = sub(sizes[blacks], equal(minus_blacks, splat(-blacks)));
        }
        Vec rest = splat(int(count));
        for (int blacks = 1; blacks <= total; ++blacks) {
            take(blacks, sizes[blacks]);
            rest = sub(rest, sizes[blacks]);
        }
        take(0, rest);
    }

    template <class Next, class Take>
    MM_INLINE void count_blacks(int total, uint32_t count, Next& next, Take& take) const {
        switch (total) {
            case 1: return count_with<1>(total, count, next, take);
            case 2: return count_with<2>(total, count, next, take);
            case 3: return count_with<3>(total, count, next, take);
            case 4: return count_with<4>(total, count, next, take);
            default: return count_with<-1>(total, count, next, take);
        }
    }

    struct NextBit {
        uint64_t bits;
        MM_INLINE int operator()() {
            int bit = lowest_bit(bits);
            bits &= bits - 1;
            return bit;
        }
    };
    struct NextMember {
        const uint32_t* member;
        MM_INLINE uint32_t operator()() { return *member++; }
    };
    struct KeepLargest {
        Vec spent;
        MM_INLINE void operator()(int, const Vec& size) { spent = greater(spent, size); }
    };
    struct AddCost {
        Vec spent;
        const ByteCosts& costs;
        MM_INLINE void operator()(int, const Vec& size) { spent = add_or_max(spent, costs.of(size)); }
    };
    struct Keep {
        Vec largest;
        Plane* sizes;
        MM_INLINE void operator()(int blacks, const Vec& size) {
            store(sizes[blacks], size);
            largest = greater(largest, size);
        }
    };
    struct Widen {
        uint32_t (*sizes)[LANES];
        MM_INLINE void operator()(int blacks, const Vec& size) {
            Plane lanes;
            store(lanes, size);
            for (int lane = 0; lane < LANES; ++lane) sizes[blacks][lane] += lanes.lane[lane];
        }
    };

    template <class Take>
    MM_INLINE uint32_t survivors(uint32_t alive, Take&& take) {
        for (int index = 0; index < group_count_ && alive; ++index) {
            const Group& group = groups_[index];
            NextBit next{group.bits};
            count_blacks(group.total, group.size, next, take);
            alive &= at_most(take.spent, splat(part_costs_.units(limit_ - group.later)));
        }
        return alive;
    }

    MM_INLINE uint32_t try_in_bytes(uint32_t alive) {
        pulse_.spend(size_ + 10);
        if (measure_.largest) return survivors(alive, KeepLargest{splat(0)});
        part_costs_.fit(sweep_, 1, limit_);
        return survivors(alive, AddCost{splat(0), part_costs_});
    }

    // Costs the living lanes exactly, and offers those that stay within the limit.
    MM_NOINLINE void try_exactly(uint32_t alive) {
        Cost spent[LANES];
        std::fill_n(spent, LANES, measure_.part(1));
        for (int index = 0; index < group_count_ && alive; ++index) {
            Group& group = groups_[index];
            if (SMALL) {
                alive = add_group(group, NextBit{group.bits}, alive, spent);
            } else {
                if (!group.members) list_members(group);
                alive = add_group(group, NextMember{group.members}, alive, spent);
            }
        }
        offer(alive, spent);
    }

    void list_members(Group& group) {
        uint32_t* member = &members_[listed_];
        group.members = member;
        listed_ += group.size;
        const uint64_t *within = reach(slots(), group.total), *beyond = reach(slots(), group.total + 1);
        for (size_t word = 0; word < words(); ++word)
            for (uint64_t bits = within[word] ^ beyond[word]; bits; bits &= bits - 1)
                *member++ = uint32_t(word * 64 + lowest_bit(bits));
    }

    // Adds the cost of a group's parts to each living lane, and returns those still within reach.
    template <class Next>
    MM_INLINE uint32_t add_group(const Group& group, Next next, uint32_t alive, Cost* spent) {
        const Cost allowed = limit_ - group.later;
        if (group.size > 255) {
            uint32_t sizes[MOST + 1][LANES];
            std::memset(sizes, 0, sizeof *sizes * (group.total + 1));
            Widen widen{sizes};
            for (uint32_t start = 0; start < group.size; start += 255, pulse_.spend(300))
                count_blacks(group.total, std::min<uint32_t>(group.size - start, 255), next, widen);
            uint32_t still = 0;
            for (; alive; alive &= alive - 1) {
                const int lane = lowest_bit(alive);
                for (int blacks = 0; blacks <= group.total; ++blacks)
                    spent[lane] = measure_.join(spent[lane], measure_.part(sizes[blacks][lane]));
                still |= uint32_t(spent[lane] <= allowed) << lane;
            }
            return still;
        }

        // Bytes hold these sizes, and a part that is too large alone ends its lane in the vector.
        Plane sizes[MOST + 1];
        Keep keep{splat(0), sizes};
        count_blacks(group.total, group.size, next, keep);
        pulse_.spend(group.size + 20);
        if (measure_.largest) alive &= at_most(keep.largest, splat(int(std::clamp<Cost>(allowed, 0, 255))));
        const Cost* costs = measure_.small_parts();
        uint32_t still = 0;
        for (; alive; alive &= alive - 1) {
            const int lane = lowest_bit(alive);
            Cost sum = spent[lane], most = sum;
            for (int blacks = 0; blacks <= group.total; ++blacks) {
                const Cost cost = costs[sizes[blacks].lane[lane]];
                sum += cost, most = std::max(most, cost);
            }
            spent[lane] = measure_.largest ? most : sum;
            still |= uint32_t(spent[lane] <= allowed) << lane;
        }
        return still;
    }

    void offer(uint32_t alive, const Cost* spent) {
        for (; alive; alive &= alive - 1) {
            const int lane = lowest_bit(alive);
            Code code = 0;
            for (int slot = 0; slot < slots(); ++slot) code = code << board_.bits | block_[slot].lane[lane];
            if (spent[lane] > limit(code, may_win_)) continue;
            ranking_.offer({Ranked::key_of(spent[lane], is_possible(lane)), code});
            limit_ = limit(first_, may_win_);
        }
    }

    bool is_possible(int lane) {
        for (size_t word = 0; word < words(); ++word) {
            for (uint64_t bits = reach(slots(), slots())[word]; bits; bits &= bits - 1) {
                const uint32_t* secret = &sweep_.pegs[(word * 64 + lowest_bit(bits)) * slots()];
                int slot = 0;
                while (slot < slots() && uint8_t(secret[slot]) == block_[slot].lane[lane]) ++slot;
                if (slot == slots()) return true;
            }
        }
        return false;
    }

    Sweep& sweep_;
    const Board& board_;
    const Measure& measure_;
    Ranking& ranking_;
    Pulse pulse_;
    const uint32_t size_;
    std::vector<uint64_t> reach_;
    std::vector<uint32_t> members_;
    const Shape* shapes_[1 << Shape::MAX_SLOTS] = {};
    uint64_t ticket_ = 0, passed_ = 0;

    // The multiset in hand.
    Pegs multiset_;
    Symmetry::Counts counts_{};
    Code first_ = 0;
    bool may_win_ = false;
    Cost limit_ = 0;
    Group groups_[MOST + 2];
    int group_count_ = 0;
    size_t listed_ = 0;
    Plane block_[MOST] = {};
    ByteCosts part_costs_;
};

template <int SLOTS>
void sweep_with(Sweep& sweep, Ranking& ranking) {
    if (sweep.words == 1) Sweeper<SLOTS, true>(sweep, ranking).run();
    else Sweeper<SLOTS, false>(sweep, ranking).run();
}

void sweep(Sweep& shared, Ranking& ranking) {
    if constexpr (SWEEP_FOR_EACH_SIZE) {
        switch (shared.board.slots) {
            case 4: return sweep_with<4>(shared, ranking);
            case 5: return sweep_with<5>(shared, ranking);
            case 6: return sweep_with<6>(shared, ranking);
        }
    }
    sweep_with<0>(shared, ranking);
}
