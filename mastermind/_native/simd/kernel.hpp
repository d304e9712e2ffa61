// The loops that are built once for each instruction set, and the choice among those builds.
//
// portable.cpp, avx2.cpp and neon.cpp each define a 32-byte vector and a dozen
// operations on it, then include the one source of the loops, loops.hpp. All arithmetic is on
// integers, so every build gives the same result.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "board/board.hpp"
#include "one_step/sweep.hpp"
#include "platform/bits.hpp"
#include "platform/compiler.hpp"
#include "play/halves.hpp"

namespace mm {

// A guess as the scoring loop wants it. `blacks` and `total` (blacks plus whites) start above zero
// when earlier slots have been scored already.
struct Probe {
    Probe(const Pegs& guess, int slot_count) : slots(slot_count), pegs(guess) {
        for (int slot = 0; slot < slots; ++slot) {
            int kind = 0;
            while (kind < kinds && color[kind] != pegs[slot]) ++kind;
            if (kind == kinds) color[kinds] = pegs[slot], count[kinds++] = 0;
            ++count[kind];
        }
    }

    int slots, kinds = 0, blacks = 0, total = 0;
    Pegs pegs, color, count;
};

// A row of responses for each code of a set, with a column for each guess.
struct ResponseRows {
    static constexpr size_t MAX_CODES = 255;

    const Plane* of[MAX_CODES];
    size_t count;
    size_t high;  // where responses take two bytes: the block at which a row's high bytes start
    int responses, most_parts;
    int roomy;  // zero if sizes are not wanted
};

struct Kernel {
    const char* name;

    // The response of each code in `blocks` to one guess.
    void (*respond)(const Board&, const Probe&, const Plane* blocks, size_t count, Plane* out);

    // Clears the bit of each lane whose response is not `wanted`, and returns how many bits are left.
    size_t (*match)(const Plane* responses, size_t count, PegResponse wanted, uint32_t* lanes);

    // Takes `count` rows of responses (at most 255), `stride` apart, with a guess in each lane. Adds the sizes
    // of each guess's parts to `sizes`, which is by response and lane.
    void (*add_sizes)(const Plane* rows, size_t stride, size_t count, int responses, uint32_t* sizes);

    // Offers `ranking` every guess that could enter it, of those that this thread takes from `sweep`.
    void (*sweep)(Sweep& sweep, Ranking& ranking);

    // Gives each guess of the blocks from `first` to `end` its shortfall (see part_counter.hpp), or at
    // least some number above `bar` that is no more than it. Returns the least, in the same sense.
    int (*shortfall)(const ResponseRows&, size_t first, size_t end, int bar, Plane* out);

    // The part sizes of one block of guesses: a plane for each response, rounded up to a multiple of eight.
    void (*part_sizes)(const ResponseRows&, size_t block, Plane* out);

    // Keeps the possibilities that respond to the game's guess as its secret does, and draws the next
    // guess from them.
    void (*random_turn)(const Masks&, MaskedGame&, bool opening);
    void (*halved_turn)(EndingTables&, HalvedGame&, bool opening);
};

const Kernel& kernel();
std::vector<std::string> usable_kernels();  // the fastest first
bool use_kernel(const std::string& name);

}  // namespace mm
