// The scorings. To add one, write a struct like these and name it in `AllScorings`; scoring.hpp says what it must do.
//
// `score` is written once, with operations on a `Vec` of bytes that simd/portable.cpp defines. In the kernels a `Vec`
// holds 32 pairs of codes, and in scoring.cpp a single pair. So this file has no include guard, and is included inside
// a namespace. `equal` gives 255 for a match, which is -1, so subtracting it counts the matches.
//
// The kernels pass a constant for `slots` where they can, so that the loops unroll.

// A number of 16 bits.
struct TwoBytes {
    Vec low, high;
};

MM_INLINE TwoBytes plus(const TwoBytes& a, const TwoBytes& b) {
    const Vec low = add(a.low, b.low), carry = lesser(sub_or_zero(a.low, low), splat(1));
    return {low, add(add(a.high, b.high), carry)};
}

// The secret's pegs of a color, less the pegs of that color that the guess has before `slot`.
MM_INLINE Vec unclaimed(int slots, int slot, const Vec& color, const Vec* guess, const Vec* secret) {
    Vec held = splat(0), claimed = splat(0);
    for (int other = 0; other < slots; ++other) held = sub(held, equal(secret[other], color));
    for (int other = 0; other < slot; ++other) claimed = sub(claimed, equal(guess[other], color));
    return sub_or_zero(held, claimed);
}

// A peg of the guess earns a key peg (a black or a white) if the secret has an unclaimed peg of its color. The whites
// are the key pegs that are not black.
struct BlacksAndWhites {
    static constexpr ScoringKind KIND{"pegs", MAX_SLOTS, Tells::COLORS, FastPath::BLACKS_AND_WHITES};

    // In `peg_response`, the first black in place of a white adds `slots`, and each further one adds one less.
    static MM_INLINE TwoBytes score(int slots, const Vec* guess, const Vec* secret) {
        Vec response = splat(0), step = splat(slots);
        for (int slot = 0; slot < slots; ++slot) {
            const Vec black = equal(guess[slot], secret[slot]);
            const Vec key_peg = lesser(unclaimed(slots, slot, guess[slot], guess, secret), splat(1));
            response = add(response, add(key_peg, both(black, step)));
            step = add(step, black);
        }
        return {response, splat(0)};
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

struct BlacksOnly {
    static constexpr ScoringKind KIND{"blacks", MAX_SLOTS, Tells::MATCHES, FastPath::BLACKS_ONLY};

    static MM_INLINE TwoBytes score(int slots, const Vec* guess, const Vec* secret) {
        Vec blacks = splat(0);
        for (int slot = 0; slot < slots; ++slot) blacks = sub(blacks, equal(guess[slot], secret[slot]));
        return {blacks, splat(0)};
    }

    static int count(int slots) { return slots + 1; }

    // Two orders of the same colors cannot differ in one slot alone.
    static bool can_occur(int slots, int colors, bool repeats, int blacks) {
        return blacks == slots || (colors > 1 && (repeats || colors > slots || blacks < slots - 1));
    }
};

// Wordle's marks. A response has a digit in base 3 for each slot: 2 for right, 1 for elsewhere, 0 for absent. Among the
// pegs that are not right, a peg earns "elsewhere" if the secret has an unclaimed peg of its color.
struct SlotMarks {
    static constexpr ScoringKind KIND{"slots", 8, Tells::SLOTS, FastPath::WORDLE_MARKS};

    static MM_INLINE TwoBytes score(int slots, const Vec* guess, const Vec* secret) {
        Vec right[MAX_SLOTS], wrong_guess[MAX_SLOTS], wrong_secret[MAX_SLOTS];  // a right peg becomes NO_COLOR there
        for (int slot = 0; slot < slots; ++slot) {
            right[slot] = equal(guess[slot], secret[slot]);
            wrong_guess[slot] = either(guess[slot], right[slot]),
            wrong_secret[slot] = either(secret[slot], right[slot]);
        }
        TwoBytes marks{splat(0), splat(0)};
        for (int slot = 0; slot < slots; ++slot) {
            const Vec elsewhere = lesser(unclaimed(slots, slot, guess[slot], wrong_guess, wrong_secret), splat(1));
            const Vec digit = lesser(either(elsewhere, right[slot]), splat(2));
            if (slot < 5) marks.low = add(add(marks.low, marks.low), add(marks.low, digit));  // five digits fit a byte
            else marks = plus(plus(marks, marks), plus(marks, {digit, splat(0)}));
        }
        return marks;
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
        return BlacksAndWhites::can_occur(slots, colors, repeats, peg_response(slots, marked[2], marked[1])) &&
               (colors != 2 || 2 * leading >= marked[1]);
    }
};

template <template <class...> class Table>
using AllScorings = Table<BlacksAndWhites, BlacksOnly, SlotMarks>;
