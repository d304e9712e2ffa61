// A turn of random play on prefixes and endings. play/halves.hpp explains the method. Part of loops.hpp.
//
// A template argument BLOCKS of zero means that the length of a mask is known only at run time. Fixing it at compile
// time saves a quarter of the time on 5x8 and 6x10.

MM_INLINE bool has_bit(const uint8_t* mask, uint32_t bit) { return mask[bit / 8] >> bit % 8 & 1; }

MM_INLINE uint32_t nth_ending(const Plane* mask, uint32_t blocks, uint32_t n) {
    uint32_t block = 0, before = 0;
    for (uint32_t next = 1, count = 0; next < blocks; ++next) {
        for (size_t word = 0; word < 4; ++word) count += count_bits(word_of(mask[next - 1], word));
        block += count <= n;
        before = count <= n ? count : before;
    }
    return block * BLOCK_BITS + nth_bit(mask[block], n - before);
}

// The prefix and the ending of the secret with this rank.
MM_INLINE Halves::Cut cut_at(const Halves& halves, uint32_t rank) {
    const uint32_t prefix = rank / halves.endings_each, n = rank % halves.endings_each, blocks = halves.blocks;
    if (halves.board.repeats) return {prefix, n};
    return {prefix, nth_ending(&halves.followers[halves.prefixes[prefix].multiset * blocks], blocks, n)};
}

// Stores the endings that are in all three masks, and counts them.
MM_INLINE uint32_t intersect(const Plane* a, const uint8_t* b, const uint8_t* c, uint32_t blocks, Plane* out) {
    uint32_t count = 0;
    for (uint32_t block = 0; block < blocks;) {
        Vec counts = splat(0);
        for (const uint32_t end = std::min(blocks, block + 255 / 8); block < end; ++block) {
            const Vec kept = both(load(a[block]), both(load(reinterpret_cast<const Plane*>(b)[block]),
                                                       load(reinterpret_cast<const Plane*>(c)[block])));
            store(out[block], kept);
            counts = add(counts, bits_in_bytes(kept));
        }
        count += sum(counts);
    }
    return count;
}

// Two counts that a response reveals about the secret: in how many of these slots it agrees with the guess, and how
// many pegs of this multiset it holds.
struct Comparison {
    uint32_t front_slots, back_slots;
    uint64_t multiset;
};

// Finds, for any prefix, the two masks of the endings with which it gives both counts of a comparison as the secret
// does.
template <uint32_t BLOCKS>
class Matcher {
public:
    MM_INLINE Matcher(EndingTables& tables, const HalvedGame& game, Comparison comparison)
        : tables_(tables), bytes_(tables.bytes()), comparison_(comparison),
          played_(tables.halves.prefixes[game.played.prefix].pegs), peg_bits_(tables.halves.peg_bits),
          back_(uint32_t(tables.halves.back)), blocks_(tables.halves.blocks) {
        const Halves& halves = tables.halves;
        tables.make_room();
        const uint32_t ending = halves.endings[game.played.ending].pegs, hidden = game.hidden.ending;
        blacks_ = int(count_bits(~halves.compare(ending, halves.endings[hidden].pegs) & comparison.back_slots)) -
                  int(misses(halves.prefixes[game.hidden.prefix]));
        placed_ = tables.blacks(ending, comparison.back_slots) + blacks_ * size();
        row_ = tables.row(comparison.multiset);

        // The mask that contains the secret's ending tells how many of the pegs that its prefix leaves are matched.
        const uint32_t own = entry(halves.prefixes[game.hidden.prefix]);
        unmatched_ = int(own & UNUSED);
        const uint8_t* mask = bytes_ + ((own & ~UNUSED) - unmatched_ * size());
        for (uint32_t matches = 0, found = 0; matches < back_; ++matches, mask += size())
            unmatched_ -= !(found |= has_bit(mask, hidden));
    }

    MM_INLINE uint32_t blocks() const { return BLOCKS ? BLOCKS : blocks_; }
    MM_INLINE size_t misses(Halves::Prefix prefix) const {
        return count_bits(((prefix.pegs ^ played_) + peg_bits_) & comparison_.front_slots);
    }
    MM_INLINE bool is_in_reach(Halves::Prefix prefix) const {
        return blacks_ + misses(prefix) <= back_ && (entry(prefix) & UNUSED) - unmatched_ <= back_;
    }
    MM_INLINE uint32_t keep(Halves::Prefix prefix, const Plane* endings, Plane* out) const {
        const uint8_t* held = bytes_ + ((entry(prefix) & ~UNUSED) - unmatched_ * size());
        return intersect(endings, bytes_ + (placed_ + ptrdiff_t(misses(prefix)) * size()), held, blocks(), out);
    }

private:
    static constexpr uint32_t UNUSED = EndingTables::UNUSED;

    MM_INLINE ptrdiff_t size() const { return ptrdiff_t(blocks()) * LANES; }
    MM_INLINE uint32_t entry(Halves::Prefix prefix) const { return tables_.entry(row_, comparison_.multiset, prefix); }

    EndingTables& tables_;
    const uint8_t* const bytes_;
    const Comparison comparison_;
    const uint32_t played_, peg_bits_, back_, blocks_;
    int blacks_;        // the blacks that an ending needs after a prefix that matches in every slot
    int unmatched_;     // pegs of the multiset that the secret lacks
    ptrdiff_t placed_;  // where the mask for those blacks would be
    uint32_t* row_;
};

// Keeps the possibilities that give the same two counts as the secret, and notes how many come before each prefix.
template <uint32_t BLOCKS, bool SHARES, bool OPENING>
MM_NOINLINE void keep_alike(EndingTables& tables, HalvedGame& game, Comparison comparison) {
    const Halves& halves = tables.halves;
    const Matcher<BLOCKS> matcher(tables, game, comparison);
    const size_t blocks = matcher.blocks(), outcomes = size_t(halves.front) + 1;
    constexpr uint32_t UNKNOWN = ~0u;
    if (SHARES) {
        game.kept.assign((OPENING ? halves.multisets.size() : game.mask_count) * outcomes, {0, UNKNOWN});
        game.left.swap(game.earlier);
    }
    const bool is_whole = OPENING && halves.board.repeats;
    const Plane* const earlier =
        OPENING ? (is_whole ? halves.all_endings : halves.followers).data() : (SHARES ? game.earlier : game.left).get();
    const size_t stride = is_whole ? 0 : blocks, words = game.live.size();
    const Halves::Prefix* const prefixes = halves.prefixes.data();
    Plane* const left = game.left.get();
    HalvedGame::Kept* const shared = game.kept.data();
    HalvedGame::Start* start = game.starts.get();
    uint32_t* const owned = game.owned.get();
    uint32_t remaining = 0, masks = 0;
    for (size_t word = 0; word < words; ++word) {
        uint64_t dead = 0;
        const uint64_t live = OPENING ? halves.all_prefixes[word] : game.live[word];
        for (uint64_t bits = live; bits; bits &= bits - 1) {
            const size_t index = 64 * word + lowest_bit(bits);
            const Halves::Prefix prefix = prefixes[index];
            const size_t own = OPENING ? prefix.multiset : SHARES ? owned[index] : index;
            const Plane* const endings = earlier + own * stride;
            uint32_t found;
            if (SHARES) {
                HalvedGame::Kept& kept = shared[own * outcomes + matcher.misses(prefix)];
                if (kept.count == UNKNOWN) {
                    Plane* const out = left + masks * blocks;
                    kept = {masks, matcher.is_in_reach(prefix) ? matcher.keep(prefix, endings, out) : 0};
                    masks += kept.count != 0;
                }
                owned[index] = kept.mask, found = kept.count;
            } else {
                found = matcher.keep(prefix, endings, left + index * blocks);
            }
            *start++ = {uint32_t(index), remaining};
            remaining += found;
            dead |= uint64_t(!found) << index % 64;
        }
        game.live[word] = live ^ dead;
    }
    game.start_count = uint32_t(start - game.starts.get()), game.mask_count = masks, game.remaining = remaining;
}

// Applies a clue. Blacks and whites are one comparison, and blacks alone are one with an empty multiset. Wordle's marks
// tell which pegs match, not only how many, and take two. A code matches the same pegs as the secret if it matches all
// those that the secret matches, and no more of the whole guess.
template <uint32_t BLOCKS, bool SHARES>
MM_INLINE void keep_by_rules(EndingTables& tables, HalvedGame& game, bool opening) {
    const Halves& halves = tables.halves;
    const uint64_t guessed = halves.counts_colors ? halves.multiset_of(game.played) : 1;
    const Comparison all{halves.front_slots, halves.back_slots, guessed};
    Comparison first = all;
    if (halves.marks_slots) {
        const auto &played = game.played, &hidden = game.hidden;
        first.front_slots &= ~halves.compare(halves.prefixes[played.prefix].pegs, halves.prefixes[hidden.prefix].pegs);
        first.back_slots &= ~halves.compare(halves.endings[played.ending].pegs, halves.endings[hidden.ending].pegs);
        first.multiset = std::gcd(guessed, halves.multiset_of(hidden));
    }
    if (opening) keep_alike<BLOCKS, SHARES, true>(tables, game, first);
    else keep_alike<BLOCKS, SHARES, false>(tables, game, first);
    if (halves.marks_slots) keep_alike<BLOCKS, SHARES, false>(tables, game, all);
}

template <uint32_t BLOCKS, bool SHARES>
MM_INLINE void halved_turn_with(EndingTables& tables, HalvedGame& game, bool opening) {
    const Halves& halves = tables.halves;
    if (opening) game.hidden = cut_at(halves, game.secret), game.played = cut_at(halves, game.guess);
    keep_by_rules<BLOCKS, SHARES>(tables, game, opening);

    const uint32_t blocks = BLOCKS ? BLOCKS : halves.blocks;
    auto endings_of = [&](size_t prefix) { return &game.left[(SHARES ? game.owned[prefix] : prefix) * blocks]; };
    while (game.remaining > MAX_LISTED) {  // as `Position::pick` draws
        const auto [prefix, ending] = game.played = cut_at(halves, game.stream.below(halves.board.size));
        if (game.live[prefix / 64] >> prefix % 64 & 1 && has_bit(as_bytes(endings_of(prefix)), ending)) return;
    }
    const uint32_t n = game.stream.below(game.remaining);
    const HalvedGame::Start* start = game.starts.get();
    for (size_t count = game.start_count; count > 1; count -= count / 2)  // no branch on `n` could be predicted
        start += count / 2 & (0 - size_t(start[count / 2].before <= n));
    game.played = {start->prefix, nth_ending(endings_of(start->prefix), blocks, n - start->before)};
}

void halved_turn(EndingTables& tables, HalvedGame& game, bool opening) {
    if (tables.halves.shares) return halved_turn_with<0, true>(tables, game, opening);
    switch (tables.halves.blocks) {
        case 1: return halved_turn_with<1, false>(tables, game, opening);
        case 2: return halved_turn_with<2, false>(tables, game, opening);
        case 4: return halved_turn_with<4, false>(tables, game, opening);
        default: return halved_turn_with<0, false>(tables, game, opening);
    }
}
