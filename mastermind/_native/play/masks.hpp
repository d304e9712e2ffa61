// Possibilities as a bit mask over the secrets, for random play under blacks and whites on boards of a few thousand
// codes. That is 1.7 times as quick as halves.hpp on 4x6, and equally quick on Bulls and Cows. It also works for a list
// of secrets, where it is 8 times as quick as narrowing the list.
//
// A mask for each guess and response would not stay in the processor's cache, and waiting for memory costs more than
// computing the mask. Blacks plus whites depends only on the guess's multiset, and the blacks are those of its front
// half plus those of its back half. So three small kinds of table are enough: for each multiset, each front half and
// each back half, a mask of the secrets for each number of matches.
#pragma once

#include <vector>

#include "board/board.hpp"
#include "platform/random.hpp"

namespace mm {

constexpr uint32_t BLOCK_BITS = 8 * LANES;

inline void set_bit(Plane* mask, size_t bit) { as_bytes(mask)[bit / 8] |= uint8_t(1 << bit % 8); }

// A table is a sequence of masks, of `blocks` planes each, that sorts codes by how many of some features they have.
// This adds one more feature: the codes in `holders` move to the next mask. None moves past the mask number `most`.
void add_feature(Plane* table, size_t blocks, int most, const Plane* holders);

struct Masks {
    struct Entry {
        uint64_t placed;                 // a bit for each pair of slot and color that the code has
        uint64_t held;                   // a bit for each occurrence (see `Board`) that the code has
        uint32_t front, back, multiset;  // where their tables start in `planes`
    };

    // Whether the rules suit masks, and there are enough games to repay building them.
    static bool pays_off(const Board& board, uint64_t games);

    explicit Masks(const Board& board);

    const int slots;
    const size_t blocks;         // in a mask
    std::vector<Entry> entries;  // of each code, by rank

    // A table has `slots + 1` masks: the codes with no matches, with one, and so on. The masks past a half's own length
    // are empty, and so are the `slots / 2` masks before any table of a back half. So no number of blacks needs a range
    // check.
    std::vector<Plane> planes;
};

struct RandomGame {
    Stream stream{};
    uint32_t secret = 0, guess = 0;  // ranks
    uint32_t remaining = 0;
};

struct MaskedGame : RandomGame {
    explicit MaskedGame(const Masks& masks) : left(masks.blocks), before(masks.blocks + 1) {}

    bool is_won() const { return guess == secret; }

    std::vector<Plane> left;       // the possibilities
    std::vector<uint32_t> before;  // how many of them come before each block
};

}  // namespace mm
