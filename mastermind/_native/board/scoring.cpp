// The scorings. Each is a struct with the functions `score`, `count` and `can_occur` (see scoring.hpp), and a row
// below.
//
// `score` is written once, for N pairs of codes side by side. N = 1 scores one pair, and for N = 32 compilers turn the
// loops over lanes into vector instructions. Peg `slot` of pair `lane` is at index `slot * N + lane`.
#include "board/scoring.hpp"

#include <stdexcept>

namespace mm {
namespace {

// A peg of the guess earns a key peg (a black or a white) if the secret has more pegs of its color than the guess has
// in earlier slots. The whites are the key pegs that are not black.
template <int N>
struct BlacksAndWhites {
    static void score(int slots, const uint8_t* guess, const uint8_t* secret, Response* out) {
        uint8_t blacks[N] = {}, total[N] = {};
        for (int slot = 0; slot < slots; ++slot) {
            const uint8_t* peg = guess + slot * N;
            int8_t spare[N] = {};
            for (const uint8_t* other = secret; other != secret + slots * N; other += N)
                for (int lane = 0; lane < N; ++lane) spare[lane] += other[lane] == peg[lane];
            for (const uint8_t* other = guess; other != peg; other += N)
                for (int lane = 0; lane < N; ++lane) spare[lane] -= other[lane] == peg[lane];
            for (int lane = 0; lane < N; ++lane)
                total[lane] += spare[lane] > 0, blacks[lane] += (secret + slot * N)[lane] == peg[lane];
        }
        for (int lane = 0; lane < N; ++lane)
            out[lane] = Response(peg_response(slots, blacks[lane], total[lane] - blacks[lane]));
    }

    static int count(int slots) { return peg_response(slots, slots, 0) + 1; }

    static bool can_occur(int slots, int colors, bool repeats, int response) {
        int blacks = slots;
        while (peg_response(slots, blacks, 0) > response) --blacks;
        const int whites = response - peg_response(slots, blacks, 0);
        if ((blacks == slots - 1 && whites) || (colors == 1 && blacks < slots) || (colors == 2 && whites % 2))
            return false;
        return repeats || blacks + whites >= 2 * slots - colors;
    }
};

template <int N>
struct BlacksOnly {
    static void score(int slots, const uint8_t* guess, const uint8_t* secret, Response* out) {
        uint8_t blacks[N] = {};
        for (int slot = 0; slot < slots; ++slot, guess += N, secret += N)
            for (int lane = 0; lane < N; ++lane) blacks[lane] += guess[lane] == secret[lane];
        for (int lane = 0; lane < N; ++lane) out[lane] = blacks[lane];
    }

    static int count(int slots) { return slots + 1; }

    // Two orders of the same colors cannot differ in one slot alone.
    static bool can_occur(int slots, int colors, bool repeats, int blacks) {
        return blacks == slots || (colors > 1 && (repeats || colors > slots || blacks < slots - 1));
    }
};

// Wordle's marks. A response has a digit in base 3 for each slot: 2 for right, 1 for elsewhere, 0 for absent. Among the
// pegs that are not right, a peg earns "elsewhere" by the rule for key pegs in `BlacksAndWhites`.
template <int N>
struct SlotMarks {
    static void score(int slots, const uint8_t* guess, const uint8_t* secret, Response* out) {
        uint8_t wrong[MAX_SLOTS][N];
        for (int slot = 0; slot < slots; ++slot)
            for (int lane = 0; lane < N; ++lane)
                wrong[slot][lane] = (guess + slot * N)[lane] != (secret + slot * N)[lane];
        Response marks[N] = {};
        for (int slot = 0; slot < slots; ++slot) {
            const uint8_t* peg = guess + slot * N;
            int8_t spare[N] = {};
            for (int other = 0; other < slots; ++other)
                for (int lane = 0; lane < N; ++lane)
                    spare[lane] += ((secret + other * N)[lane] == peg[lane]) & wrong[other][lane];
            for (int other = 0; other < slot; ++other)
                for (int lane = 0; lane < N; ++lane)
                    spare[lane] -= ((guess + other * N)[lane] == peg[lane]) & wrong[other][lane];
            for (int lane = 0; lane < N; ++lane)
                marks[lane] = Response(3 * marks[lane] + 2 - wrong[slot][lane] * (2 - (spare[lane] > 0)));
        }
        for (int lane = 0; lane < N; ++lane) out[lane] = marks[lane];
    }

    static int count(int slots) { return slots ? 3 * count(slots - 1) : 1; }

    // The marks must add up to blacks and whites that can occur. With two colors there is one more condition. Among the
    // wrong pegs, every peg of the rarer color is elsewhere, and so are equally many of the other color: its first
    // ones. So at least half of the "elsewhere" marks come before any "absent".
    static bool can_occur(int slots, int colors, bool repeats, int response) {
        int marked[3] = {}, leading = 0;  // "elsewhere" marks before any "absent"
        for (int slot = 0; slot < slots; ++slot, response /= 3) {
            ++marked[response % 3];
            leading = response % 3 ? leading + (response % 3 == 1) : 0;
        }
        return BlacksAndWhites<1>::can_occur(slots, colors, repeats, peg_response(slots, marked[2], marked[1])) &&
               (colors != 2 || 2 * leading >= marked[1]);
    }
};

template <template <int> class Rule>
constexpr Scoring row(const char* name, int max_slots, bool tells_slots, FastPath fast_path = FastPath::NONE) {
    using One = Rule<1>;
    return {name, max_slots, tells_slots, fast_path, One::score, Rule<LANES>::score, One::count, One::can_occur};
}

// The name, the most slots, whether a response tells slots apart, and the fast path if there is one.
constexpr Scoring ROWS[] = {
    row<BlacksAndWhites>("pegs", MAX_SLOTS, false, FastPath::BLACKS_AND_WHITES),
    row<BlacksOnly>("blacks", MAX_SLOTS, false, FastPath::BLACKS_ONLY),
    row<SlotMarks>("slots", 8, true, FastPath::WORDLE_MARKS),
};

}  // namespace

const Scoring& Scoring::named(const std::string& name) {
    for (const Scoring& scoring : ROWS)
        if (name == scoring.name) return scoring;
    throw std::invalid_argument("no such scoring");
}

}  // namespace mm
