// The deep search's lower bounds under blacks and whites (see deep/multiset_table.hpp). Part of loops.hpp.
// `PartScreen` uses `share_pegs` too.

void share_pegs(const Board& board, const uint16_t* held, int copies, Plane* out, Plane* sizes) {
    const Multisets& all = board.multisets();
    const int slots = board.slots, occurrences = board.occurrences();
    for (const Plane *holds = all.planes.data(), *end = holds + all.planes.size(); holds != end; holds += occurrences) {
        Vec shared = splat(0);
        for (int slot = 0; slot < slots; ++slot) shared = add(shared, load(holds[held[slot]]));
        store(*out++, shared);
        for (int pegs = 0; sizes && pegs <= slots; ++pegs, ++sizes)
            store(*sizes, add_or_max(load(*sizes), both(equal(shared, splat(pegs)), splat(copies))));
    }
}

template <int SLOTS>
int bound_multisets_with(const MultisetRows& set, Plane* out) {
    constexpr int PAIRS = ((SLOTS ? SLOTS : MultisetRows::MAX_SLOTS) + 1) / 2;
    const int slots = SLOTS ? SLOTS : set.layout.slots;
    const Vec zero = splat(0);
    Vec least = splat(255);
    for (size_t first = 0; first < set.layout.blocks; first += MultisetRows::AT_ONCE) {
        if (!out && at_most(least, splat(std::max(int(set.count) - set.layout.most_parts[first], 0)))) break;
        Vec sizes[MultisetRows::AT_ONCE][2 * PAIRS];  // of the groups, by the pegs shared
        count_numbers<PAIRS, MultisetRows::AT_ONCE, true>(set, first, 0, sizes);
        for (const Vec* own : sizes) {
            Vec rest = splat(int(set.count));  // the codes that share all pegs
            for (int shared = 0; shared < slots; ++shared) rest = sub(rest, own[shared]);
            Vec excess = sub(zero, equal(rest, zero));  // one if no arrangement is a possibility
            for (int shared = 0; shared <= slots; ++shared) {
                const Vec size = shared < slots ? own[shared] : rest;
                const int parts = most_parts(shared, slots, true);
                const Vec overflow = sub_or_zero(size, splat(std::min(parts * (set.layout.branching + 1), 255)));
                excess = add_or_max(add_or_max(excess, overflow), sub_or_zero(size, splat(parts)));
            }
            if (out) store(*out++, excess);
            least = lesser(least, excess);
        }
    }
    return least_of(least);
}

int bound_multisets(const MultisetRows& set, Plane* out) {
    if (set.layout.slots == 4) return bound_multisets_with<4>(set, out);
    return set.layout.slots == 5 ? bound_multisets_with<5>(set, out) : bound_multisets_with<0>(set, out);
}

// Each code sets the bit of its blacks, in a byte for the pegs that it shares. With eight slots, the win takes the bit
// of seven blacks and one white, which cannot occur.
template <int SLOTS>
int bound_arrangements_with(const MultisetRows& set, const Plane* pegs, const Multiset& multiset, size_t lane,
                            int enough, Plane* out) {
    static constexpr uint8_t BIT[16] = {1, 2, 4, 8, 16, 32, 64, 128, 128};
    constexpr int MOST = SLOTS ? SLOTS : MultisetRows::MAX_SLOTS;
    const int slots = SLOTS ? SLOTS : set.layout.slots;
    const Shape& shape = Shape::get(multiset.starts);
    const Vec zero = splat(0), win = splat(BIT[slots]);
    const Plane* kinds = shape.planes.data();
    Vec least = splat(255);
    for (uint32_t start = 0; start < shape.count; start += LANES) {
        Vec guesses[MOST];
        for (int slot = 0; slot < slots; ++slot) guesses[slot] = lookup(table(multiset.colors), load(*kinds++));
        Plane seen[MOST + 1];
        for (int shared = 0; shared <= slots; ++shared) store(seen[shared], zero);
        for (size_t code = 0; code < set.count; ++code) {
            Vec blacks = zero;
            for (int slot = 0; slot < slots; ++slot)
                blacks = sub(blacks, equal(guesses[slot], load(pegs[code * slots + slot])));
            Plane& own = seen[as_bytes(set.of[code])[lane]];
            store(own, either(load(own), lookup(table(BIT), blacks)));
        }
        Vec excess = sub(splat(int(set.count)), equal(both(load(seen[slots]), win), zero));
        for (int shared = 0; shared <= slots; ++shared) excess = sub(excess, bits_in_bytes(load(seen[shared])));
        if (shape.count - start < LANES) excess = either(excess, lanes_from(shape.count - start));
        store(*out++, excess);
        least = lesser(least, excess);
        if (enough >= 0 && at_most(least, splat(enough))) break;
    }
    return least_of(least);
}

int bound_arrangements(const MultisetRows& set, const Plane* pegs, const Multiset& multiset, size_t lane, int enough,
                       Plane* out) {
    if (set.layout.slots == 4) return bound_arrangements_with<4>(set, pegs, multiset, lane, enough, out);
    if (set.layout.slots == 5) return bound_arrangements_with<5>(set, pegs, multiset, lane, enough, out);
    return bound_arrangements_with<0>(set, pegs, multiset, lane, enough, out);
}
