// A turn of random play on a mask of the secrets (see play/masks.hpp). Part of loops.hpp.
//
// A secret stays possible if it has the right total of key pegs, and if the blacks of its two halves add up to the
// right number. The next guess is the n-th set bit, which is the code that a list would have at index n.

MM_INLINE uint64_t word_of(const Plane& plane, size_t word) {
    uint64_t bits;
    std::memcpy(&bits, plane.lane + 8 * word, 8);
    return bits;
}

// The index of the set bit that has `n` set bits before it. It finds the word, the byte and the bit by arithmetic,
// because `n` is random and no branch on it could be predicted.
MM_INLINE uint32_t nth_bit(const Plane& plane, uint32_t n) {
    uint32_t before[4] = {}, word = 0;
    for (size_t next = 1; next < 4; ++next) {
        before[next] = before[next - 1] + count_bits(word_of(plane, next - 1));
        word += before[next] <= n;
    }
    n -= before[word];
    constexpr uint64_t ONES = 0x0101010101010101;
    const uint64_t bits = word_of(plane, word), running = count_in_bytes(bits) * ONES;
    const uint32_t shift = 8 * count_bits(((n | 128) * ONES - running) & 128 * ONES);
    return word * 64 + shift + SET_BITS[bits >> shift & 255][n - (running << 8 >> shift & 255)];
}

// WORDS, if not zero, is the length of a mask in 64-bit words, on a board of four slots. The loops then unroll.
template <size_t WORDS, bool OPENING>
MM_INLINE void random_turn_with(const Masks& masks, MaskedGame& game) {
    const size_t blocks = WORDS ? (WORDS + 3) / 4 : masks.blocks;
    const int front_slots = WORDS ? 2 : masks.slots / 2;
    const Masks::Entry &played = masks.entries[game.guess], &hidden = masks.entries[game.secret];
    const Plane* front = &masks.planes[played.front];
    const Plane* back = &masks.planes[played.back + count_bits(played.placed & hidden.placed) * blocks];
    const Plane* multiset = &masks.planes[played.multiset + count_bits(played.held & hidden.held) * blocks];

    Plane* const left = game.left.data();
    uint32_t* const before = game.before.data();
    auto is_spent = [&](size_t block) { return !WORDS && !OPENING && before[block] == before[block + 1]; };
    for (size_t block = 0; block < blocks; ++block) {
        if (is_spent(block)) continue;
        Vec part = both(load(front[block]), load(back[block]));
        for (int blacks = 1; blacks <= front_slots; ++blacks)
            part = either(part, both(load((front + blacks * blocks)[block]), load((back - blacks * blocks)[block])));
        part = both(part, load(multiset[block]));
        store(left[block], OPENING ? part : both(part, load(left[block])));
    }
    std::atomic_signal_fence(std::memory_order_seq_cst);  // rereading words is quicker than extracting them

    uint32_t count = 0;
    for (size_t block = 0; block < blocks; ++block) {
        const bool spent = is_spent(block);
        before[block] = count;
        for (size_t word = 0; word < 4; ++word)
            if (WORDS ? 4 * block + word < WORDS : !spent) count += count_bits(word_of(left[block], word));
    }
    before[blocks] = game.remaining = count;

    const uint32_t n = game.stream.below(count);
    uint32_t block = 0;
    for (size_t next = 1; next < blocks; ++next) block += before[next] <= n;
    game.guess = block * BLOCK_BITS + nth_bit(left[block], n - before[block]);
}

void random_turn(const Masks& masks, MaskedGame& game, bool opening) {
    constexpr size_t CLASSIC = (1296 + 63) / 64;
    if (masks.slots == 4 && (masks.entries.size() + 63) / 64 == CLASSIC)
        return opening ? random_turn_with<CLASSIC, true>(masks, game) : random_turn_with<CLASSIC, false>(masks, game);
    return opening ? random_turn_with<0, true>(masks, game) : random_turn_with<0, false>(masks, game);
}
