// Scores a small set against a block of guesses, until all of them are rejected (see one_step/small_sets.hpp). Part of
// loops.hpp. WIDE means that a response takes two bytes.

static_assert(SmallSet::CHUNK == JOINED_AT_ONCE);

// Adds the codes that have just joined their parts to a test's cost so far, and returns the lanes within its limit. The
// cost takes two planes, for its low and its high byte.
MM_INLINE uint32_t add_to_test(const SmallSet::Test& test, const Plane* joined, size_t count, Plane* spent) {
    if (test.limit < 0) return 0;
    TwoBytes cost{load(spent[0]), load(spent[1])};
    if (test.largest) {
        for (size_t code = 0; code < count; ++code) cost.low = greater(cost.low, add(load(joined[code]), splat(1)));
    } else {
        for (size_t code = 0; code < count; ++code)
            cost = plus(cost, {lookup(table(test.steps), lesser(load(joined[code]), splat(15))), splat(0)});
    }
    store(spent[0], cost.low);
    store(spent[1], cost.high);
    const Vec borrow = lesser(sub_or_zero(cost.low, splat(test.limit & 255)), splat(1));
    return at_most(add(cost.high, borrow), splat(test.limit >> 8));
}

template <bool WIDE>
uint32_t scan_small_set_with(const SmallSet& set, const Pegs* secrets, const Plane* guesses, Plane* low, Plane* high) {
    const Kernel::Score score = kernel().score[set.board.scoring.index()];
    Plane spent[2 * BuiltIn::MOST], joined[SmallSet::CHUNK];
    for (size_t plane = 0; plane < 2 * set.tests.size(); ++plane) store(spent[plane], splat(0));
    uint32_t alive = ~0u;
    for (size_t start = 0; alive && start < set.size; start += SmallSet::CHUNK) {
        const size_t count = std::min(SmallSet::CHUNK, set.size - start);
        score({set.board.slots, count, guesses, 0, nullptr, 1, secrets + start}, low + start,
              WIDE ? high + start : nullptr);
        count_joined<WIDE>(low, high, start, joined);
        alive = 0;
        for (size_t test = 0; test < set.tests.size(); ++test)
            alive |= add_to_test(set.tests[test], joined, count, spent + 2 * test);
    }
    return alive;
}

uint32_t scan_small_set(const SmallSet& set, const Pegs* secrets, const Plane* guesses, Plane* low, Plane* high) {
    return (high ? scan_small_set_with<true> : scan_small_set_with<false>)(set, secrets, guesses, low, high);
}
