// The kernel's loops, written once for all instruction sets (see board/kernel.hpp).
//
// avx2.cpp, neon.cpp and portable.cpp each define a 32-byte vector `Vec` and the operations on it, and then include
// this file inside their own namespace. So this file and its parts have no include guards, and get their other headers
// from includes.hpp. The operations are on integers, so every build gives the same results.
//
// A template argument SLOTS of zero means that the number of slots is known only at run time. The other values make
// copies whose loops unroll.

constexpr uint8_t BITS_IN_HALF[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

// The number of set bits in each lane.
MM_INLINE Vec bits_in_bytes(const Vec& bytes) {
    return add(lookup(table(BITS_IN_HALF), low_half(bytes)), lookup(table(BITS_IN_HALF), high_half(bytes)));
}

MM_INLINE int least_of(const Vec& bytes) {
    Plane lanes;
    store(lanes, bytes);
    return least_lane(lanes);
}

// 255 in each lane from this one on, and zero in the others.
MM_INLINE Vec lanes_from(uint32_t first) {
    static constexpr Plane NUMBERS = {{0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                                       16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31}};
    return equal(sub_or_zero(splat(int(first)), load(NUMBERS)), splat(0));
}

uint32_t between(const Plane& bytes, int lowest, int highest) {
    return highest < lowest ? 0 : at_most(sub(load(bytes), splat(lowest)), splat(highest - lowest));
}

// Adds each lane of `bytes`, shifted left, to its own 32-bit sum.
MM_INLINE void add_lanes(const Plane& bytes, uint32_t* sums, int shift = 0) {
    const Plane own = bytes;  // a copy, so that the compiler knows that it does not overlap `sums`
    for (int lane = 0; lane < LANES; ++lane) sums[lane] += uint32_t(own.lane[lane]) << shift;
}

// Each part uses those before it.
// clang-format off
#include "board/scorings.hpp"
#include "simd/block_scorer.hpp"
#include "simd/random_turn.hpp"
#include "simd/halved_turn.hpp"
#include "simd/groups.hpp"
#include "simd/multiset_filter.hpp"
#include "simd/screen_filter.hpp"
#include "simd/mean_filter.hpp"
#include "simd/small_set_filter.hpp"
#include "simd/arrangement_counter.hpp"
#include "simd/multiset_worker.hpp"
#include "simd/part_counter.hpp"
#include "simd/multiset_bounds.hpp"
#include "simd/small_set_scan.hpp"
#include "simd/walk.hpp"
// clang-format on

// Blacks are the equal pegs, and blacks plus whites is the sum over the guess's colors of the lesser count. `equal`
// gives -1 for a match, so subtracting it counts.
template <int SLOTS>
void respond_with(const Board& board, const PreparedGuess& prepared, const Plane* blocks, size_t count, Plane* out) {
    const int slots = SLOTS ? SLOTS : prepared.slots, kinds = prepared.kinds;
    Vec pegs[MAX_SLOTS], colors[MAX_SLOTS], counts[MAX_SLOTS];
    for (int slot = 0; slot < slots; ++slot) pegs[slot] = splat(prepared.pegs[slot]);
    for (int kind = 0; kind < kinds; ++kind)
        colors[kind] = splat(prepared.color[kind]), counts[kind] = splat(prepared.count[kind]);
    uint8_t beyond[16] = {};  // a look-up has 16 entries, so this adds the rest for more than 15 blacks
    for (int blacks = 16; blacks <= board.slots; ++blacks)
        beyond[blacks - 15] = uint8_t(board.first_response[blacks] - board.first_response[15]);
    const Vec firsts = table(board.first_response), fifteen = splat(15);
    const Vec blacks_before = splat(prepared.blacks), total_before = splat(prepared.total);
    const bool long_codes = board.slots > 15;

    for (size_t index = 0; index < count; ++index, blocks += slots) {
        Vec blacks = blacks_before, total = total_before;
        for (int slot = 0; slot < slots; ++slot) blacks = sub(blacks, equal(load(blocks[slot]), pegs[slot]));
        for (int kind = 0; kind < kinds; ++kind) {
            Vec held = splat(0);
            for (int slot = 0; slot < slots; ++slot) held = sub(held, equal(load(blocks[slot]), colors[kind]));
            total = add(total, lesser(held, counts[kind]));
        }
        Vec first = lookup(firsts, lesser(blacks, fifteen));
        if (long_codes) first = add(first, lookup(table(beyond), sub_or_zero(blacks, fifteen)));
        store(out[index], add(first, sub(total, blacks)));
    }
}

void respond(const Board& board, const PreparedGuess& prepared, const Plane* blocks, size_t count, Plane* out) {
    switch (prepared.slots) {
        case 4: return respond_with<4>(board, prepared, blocks, count, out);
        case 5: return respond_with<5>(board, prepared, blocks, count, out);
        case 6: return respond_with<6>(board, prepared, blocks, count, out);
        default: return respond_with<0>(board, prepared, blocks, count, out);
    }
}

size_t match(const Plane* responses, size_t count, PegResponse wanted, uint32_t* lanes) {
    const Vec response = splat(wanted), zero = splat(0);
    size_t left = 0;
    for (size_t index = 0; index < count; ++index)
        left += count_bits(lanes[index] &= at_most(sub(load(responses[index]), response), zero));
    return left;
}

extern const Kernel KERNEL;
const Kernel KERNEL = {NAME,
                       AllScorings<Scorers>::ALL,
                       respond,
                       match,
                       search_multisets,
                       any_multiset_fits,
                       scan_small_set,
                       excess,
                       share_pegs,
                       bound_multisets,
                       bound_arrangements,

                       between,
                       add_part_sizes,
                       weigh_followers,
                       random_turn,
                       halved_turn,
                       walk};
