// Counts the parts that each of 32 guesses makes of a set of at most 255 codes, from a table of responses. Part of
// loops.hpp.
//
// The deep search needs each guess's excess: how far its lower bound (see deep/table.hpp) is above the best conceivable
// one. That is the number of parts that the guess lacks of `ResponseRows::most_parts`, plus, where `capacity` is set,
// the codes that its parts hold beyond `capacity`. Sums stop at 255, and the second term may be left out of an excess
// that is too high without it. Both only lower the result, so it stays a lower bound.

// Counts parts where there are few responses. Each code sets the bit of its response, in one of 2 * PAIRS bytes. A pair
// of bytes serves 15 responses, and all other responses map to its last entry, which sets no bit. A single pair serves
// 16.
template <int PAIRS>
MM_INLINE Vec parts_by_bits(const ResponseRows& rows, size_t block) {
    static constexpr uint8_t LAST = PAIRS == 1 ? 128 : 0;
    static constexpr uint8_t BITS[2][16] = {{1, 2, 4, 8, 16, 32, 64, 128},
                                            {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, LAST}};
    const Vec low_bit = table(BITS[0]), high_bit = table(BITS[1]), fifteen = splat(15);
    Vec seen[2 * PAIRS];
    for (Vec& bits : seen) bits = splat(0);
    for (size_t code = 0; code < rows.count; ++code) {
        Vec response = load(rows.of[code][block]);
        for (int pair = 0; pair < PAIRS; ++pair, response = sub(response, fifteen)) {
            const Vec index = PAIRS == 1 ? response : lesser(response, fifteen);
            seen[2 * pair] = either(seen[2 * pair], lookup(low_bit, index));
            seen[2 * pair + 1] = either(seen[2 * pair + 1], lookup(high_bit, index));
        }
    }
    Vec parts = splat(0);
    for (const Vec& bits : seen) parts = add(parts, bits_in_bytes(bits));
    return parts;
}

template <bool WIDE>
MM_INLINE Vec alike(const Plane* low, const Plane* high, size_t a, size_t b) {
    const Vec same = equal(load(low[a]), load(low[b]));
    return WIDE ? both(same, equal(load(high[a]), load(high[b]))) : same;
}

template <bool WIDE>
MM_INLINE void fetch(const ResponseRows& rows, size_t block, size_t code, Plane* low, Plane* high) {
    store(low[code], load(rows.of[code][block]));
    if (WIDE) store(high[code], load(rows.of[code][rows.high + block]));
}

// Counts parts where there are many responses. A code starts a new part unless an earlier code has the same response.
// Four codes are compared at a time. WIDE means that a response takes two bytes. In most blocks, every guess is soon
// sure to have fewer parts than `wanted`. The count then stops, and returns an upper bound that is below `wanted` too.
template <bool WIDE>
MM_INLINE Vec parts_by_pairs(const ResponseRows& rows, size_t block, const Vec& wanted) {
    Plane low[ResponseRows::MAX_CODES], high[WIDE ? ResponseRows::MAX_CODES : 1];
    fetch<WIDE>(rows, block, 0, low, high);
    Vec parts = splat(int(rows.count));
    size_t code = 1;
    for (; code + 4 <= rows.count; code += 4) {
        for (size_t i = 0; i < 4; ++i) fetch<WIDE>(rows, block, code + i, low, high);
        Vec repeated[4] = {splat(0), splat(0), splat(0), splat(0)};
        for (size_t earlier = 0; earlier < code; ++earlier)
            for (size_t i = 0; i < 4; ++i) repeated[i] = either(repeated[i], alike<WIDE>(low, high, earlier, code + i));
        for (size_t i = 0; i < 4; ++i) {
            for (size_t j = 0; j < i; ++j)
                repeated[i] = either(repeated[i], alike<WIDE>(low, high, code + j, code + i));
            parts = add(parts, repeated[i]);
        }
        if (!at_most(wanted, parts)) return parts;
    }
    for (; code < rows.count; ++code) {
        fetch<WIDE>(rows, block, code, low, high);
        Vec repeated = splat(0);
        for (size_t earlier = 0; earlier < code; ++earlier)
            repeated = either(repeated, alike<WIDE>(low, high, earlier, code));
        parts = add(parts, repeated);
    }
    return parts;
}

constexpr size_t JOINED_AT_ONCE = 4;

// For a few codes from `start` on, the size of the part that each joins: the number of earlier codes with the same
// response. The arrays must have room for them all, even where some are past the last code.
template <bool WIDE>
MM_INLINE void count_joined(const Plane* low, const Plane* high, size_t start, Plane* out) {
    Vec others[JOINED_AT_ONCE];
    for (Vec& count : others) count = splat(0);
    for (size_t earlier = 0; earlier < start; ++earlier)
        for (size_t i = 0; i < JOINED_AT_ONCE; ++i)
            others[i] = sub(others[i], alike<WIDE>(low, high, earlier, start + i));
    for (size_t i = 0; i < JOINED_AT_ONCE; ++i) {
        for (size_t j = 0; j < i; ++j) others[i] = sub(others[i], alike<WIDE>(low, high, start + j, start + i));
        store(out[i], others[i]);
    }
}

// On 4×6, this makes weighted searches 3 to 13 times quicker than counting each guess's parts one code at a time.
template <bool WIDE>
bool weigh_followers_with(const ResponseRows& rows, size_t block, const uint32_t* weights, int32_t limit,
                          int32_t* out) {
    Plane low[ResponseRows::MAX_CODES + 1], high[WIDE ? ResponseRows::MAX_CODES + 1 : 1], joined[JOINED_AT_ONCE];
    const Vec one = splat(1), room = splat(rows.capacity < 256 ? rows.capacity - 1 : 255);
    int32_t sums[LANES] = {};
    for (size_t start = 0; start < rows.count; start += JOINED_AT_ONCE) {
        const size_t count = rows.count - start < JOINED_AT_ONCE ? rows.count - start : JOINED_AT_ONCE;
        for (size_t code = start; code < start + count; ++code) fetch<WIDE>(rows, block, code, low, high);
        count_joined<WIDE>(low, high, start, joined);
        for (size_t i = 0; i < count; ++i) {
            Plane times;
            store(times, add(lesser(load(joined[i]), one), lesser(sub_or_zero(load(joined[i]), room), one)));
            const int32_t weight = int32_t(weights[start + i]);
            for (int lane = 0; lane < LANES; ++lane) sums[lane] += times.lane[lane] * weight;
        }
        int32_t signs = 0;
        for (int32_t sum : sums) signs |= sum - limit - 1;
        if (signs >= 0) return false;
    }
    for (int lane = 0; lane < LANES; ++lane) out[lane] = sums[lane];
    return true;
}

bool weigh_followers(const ResponseRows& rows, size_t block, const uint32_t* weights, int32_t limit, int32_t* sums) {
    return (rows.high ? weigh_followers_with<true> : weigh_followers_with<false>)(rows, block, weights, limit, sums);
}

// Two counters can share a byte, if they are emptied every 15 codes. Pair i counts the numbers 2i and 2i + 1. This is
// what a number below 16 adds to it.
MM_INLINE Vec step_of_pair(int pair, const Vec& number) {
    static constexpr uint8_t STEPS[4][16] = {{1, 16}, {0, 0, 1, 16}, {0, 0, 0, 0, 1, 16}, {0, 0, 0, 0, 0, 0, 1, 16}};
    if constexpr (HAS_VECTOR_INSTRUCTIONS) return lookup(table(STEPS[pair]), number);
    // Compilers vectorize a comparison, but not a look-up.
    return either(both(equal(number, splat(2 * pair)), splat(1)), both(equal(number, splat(2 * pair + 1)), splat(16)));
}

// For each lane of BLOCKS blocks from `first` on, counts the rows that hold each of the 2 * PAIRS numbers from `base`
// on. With SMALL, `base` must be zero and every number below 16.
template <int PAIRS, int BLOCKS, bool SMALL, class Rows>
MM_INLINE void count_numbers(const Rows& rows, size_t first, int base, Vec (*counts)[2 * PAIRS]) {
    for (int block = 0; block < BLOCKS; ++block)
        for (Vec& count : counts[block]) count = splat(0);
    for (size_t start = 0; start < rows.count; start += 15) {
        Vec pairs[BLOCKS][PAIRS] = {};
        for (size_t code = start, end = start + 15 < rows.count ? start + 15 : rows.count; code < end; ++code) {
            for (int block = 0; block < BLOCKS; ++block) {
                Vec number = load(rows.of[code][first + block]);
                if (!SMALL) number = lesser(sub(number, splat(base)), splat(8));
                for (int i = 0; i < PAIRS; ++i) pairs[block][i] = add(pairs[block][i], step_of_pair(i, number));
            }
        }
        for (int block = 0; block < BLOCKS; ++block) {
            for (int i = 0; i < PAIRS; ++i) {
                counts[block][2 * i] = add(counts[block][2 * i], low_half(pairs[block][i]));
                counts[block][2 * i + 1] = add(counts[block][2 * i + 1], high_half(pairs[block][i]));
            }
        }
    }
}

template <bool WIDE>
void add_one_by_one(const ResponseRows& rows, size_t block, const uint32_t* weights, uint32_t* sums) {
    for (size_t code = 0; code < rows.count; ++code) {
        const uint8_t *const low = rows.of[code][block].lane, *const high = rows.of[code][rows.high + block].lane;
        const uint32_t weight = weights ? weights[code] : 1;
        for (size_t lane = 0; lane < LANES; ++lane)
            sums[(low[lane] + (WIDE ? size_t(high[lane]) << 8 : 0)) * LANES + lane] += weight;
    }
}

void add_part_sizes(const ResponseRows& rows, size_t block, const uint32_t* weights, uint32_t* sums) {
    if (rows.high) return add_one_by_one<true>(rows, block, weights, sums);
    if (weights || rows.responses > ResponseRows::FEW_RESPONSES)
        return add_one_by_one<false>(rows, block, weights, sums);
    for (int base = 0; base < rows.responses; base += 8) {
        Vec sizes[8];
        count_numbers<4, 1, false>(rows, block, base, &sizes);
        Plane bytes[8];
        for (int i = 0; i < 8; ++i) store(bytes[i], sizes[i]);
        for (int i = 0; i < 8 && base + i < rows.responses; ++i) add_lanes(bytes[i], sums + (base + i) * LANES);
    }
}

MM_INLINE Vec excess_by_sizes(const ResponseRows& rows, size_t block) {
    const Vec room = splat(rows.capacity < 255 ? rows.capacity : 255);
    Vec lacking = splat(rows.most_parts), overflow = splat(0);
    for (int base = 0; base < rows.responses; base += 8) {
        Vec sizes[8];
        count_numbers<4, 1, false>(rows, block, base, &sizes);
        for (const Vec& size : sizes)
            lacking = sub(lacking, lesser(size, splat(1))), overflow = add(overflow, sub_or_zero(size, room));
    }
    return add_or_max(lacking, overflow);
}

template <int PAIRS>
MM_INLINE Vec excess_by_count(const ResponseRows& rows, size_t block, const Vec& allowed) {
    const Vec most = splat(rows.most_parts);
    if constexpr (PAIRS > 0) return sub(most, parts_by_bits<PAIRS>(rows, block));
    const Vec wanted = sub_or_zero(most, allowed);
    return sub(most,
               rows.high ? parts_by_pairs<true>(rows, block, wanted) : parts_by_pairs<false>(rows, block, wanted));
}

// Parts are counted first, as that is several times quicker. Their sizes are counted only in blocks where some guess is
// still within the threshold.
template <int PAIRS>
int excess_with(const ResponseRows& rows, size_t first, size_t end, int threshold, Plane* out) {
    const Vec allowed = splat(threshold < 255 ? threshold : 255);
    const bool all_overflow = rows.capacity && rows.count > size_t(6 * rows.capacity);
    Vec least = splat(255);
    for (size_t block = first; block < end; ++block) {
        Vec found = all_overflow ? splat(0) : excess_by_count<PAIRS>(rows, block, allowed);
        if (rows.capacity && at_most(found, allowed)) found = excess_by_sizes(rows, block);
        store(out[block - first], found);
        least = lesser(least, found);
    }
    if (!at_most(least, allowed)) return threshold + 1;
    return least_of(least);
}

int excess(const ResponseRows& rows, size_t first, size_t end, int threshold, Plane* out) {
    if (rows.responses <= 16) return excess_with<1>(rows, first, end, threshold, out);
    if (rows.responses <= 30 && rows.count > 10) return excess_with<2>(rows, first, end, threshold, out);
    if (rows.responses <= 45 && rows.count > 16) return excess_with<3>(rows, first, end, threshold, out);
    return excess_with<0>(rows, first, end, threshold, out);
}
