// Tests a part against 32 multisets at once (see one_step/part_screen.hpp). Part of loops.hpp.

// Fills the screen's `shares`, and returns their end. A family's possibilities are next to each other, so its share is
// the difference of two running counts.
MM_INLINE const PartScreen::Share* share_out(PartScreen& screen, const Plane* responses, PegResponse wanted) {
    const uint32_t size = uint32_t(screen.families.places.size());
    PartScreen::Word* const part = screen.part.data();
    for (uint32_t block = 0, before = 0; block < screen.part.size(); before += count_bits(part[block++].members))
        part[block] = {block * LANES < size ? at_most(sub(load(responses[block]), splat(wanted)), splat(0)) : 0,
                       before};

    PartScreen::Share* share = screen.shares.data();
    const Plane* totals = screen.totals.data();
    const size_t blocks = screen.blocks;
    uint32_t end = 0, counted = 0;
    for (const Families::Family& family : screen.families.list) {
        end += family.size;
        const PartScreen::Word word = part[end / LANES];
        const uint32_t codes = word.before + count_bits(word.members & ((1u << end % LANES) - 1)) - counted;
        *share = {totals, uint8_t(codes)};
        share += codes > 0, totals += blocks, counted += codes;
    }
    return share;
}

// The groups of low totals have the least room, so they are added up first, three at a time.
bool any_multiset_fits(PartScreen& screen, const Plane* responses, PegResponse wanted) {
    const PartScreen::Share *const end = share_out(screen, responses, wanted), *const first = screen.shares.data();
    for (size_t block = 0; block < screen.blocks; ++block) {
        uint32_t alive = ~0u;
        for (int total = 0; alive && total < screen.slots; total += 3) {
            Vec sizes[3] = {splat(0), splat(0), splat(0)};
            for (const PartScreen::Share* share = first; share != end; ++share) {
                const Vec totals = load(share->totals[block]), codes = splat(share->codes);
                for (int i = 0; i < 3; ++i)
                    sizes[i] = add_or_max(sizes[i], both(equal(totals, splat(total + i)), codes));
            }
            for (int i = 0; i < 3 && total + i <= screen.slots; ++i)
                alive &= at_most(sizes[i], splat(screen.room[total + i]));
        }
        if (alive) return true;
    }
    return false;
}
