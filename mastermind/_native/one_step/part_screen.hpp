// Tells quickly that no guess can split a part finely enough, for many parts of one position.
//
// The test is the lower bound of multiset_search.hpp: a multiset sorts the codes into groups by total, and a guess cuts
// the group of total t into at most t + 1 parts. The totals depend only on the families, so they are computed once for
// the whole position, and a part then only needs its number of codes in each family. That makes the proof that 5×8
// needs seven guesses six times quicker.
#pragma once

#include "one_step/multiset_search.hpp"

namespace mm {

struct PartScreen {
    static bool suits(const Position& position);
    PartScreen(const Position& position, uint32_t largest_part, Control& control);

    // Takes the part of `guess` with this response. True only if every next guess leaves more than `largest_part` of
    // its codes together.
    bool rejects(Code guess, Response response);

    // The rest is for the kernel's `any_multiset_fits`.
    const int slots;
    const size_t blocks;          // of multisets
    uint8_t room[MAX_SLOTS + 1];  // by total, the most codes that a group may have; 255 for any more
    const Families families;
    // A lane past the last multiset matches nothing, and so fits only if every multiset does.
    std::vector<Plane> totals;  // by family, and then by block of multisets
    Secrets secrets;            // the possibilities, family by family

    struct Word {
        uint32_t members, before;  // a bit for each of 32 possibilities that is in the part, and the bits set earlier
    };
    struct Share {
        const Plane* totals;
        uint8_t codes;
    };
    std::vector<Word> part;
    std::vector<Share> shares;  // the families that the part has codes of
};

}  // namespace mm
