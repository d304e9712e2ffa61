// Scores blocks of 32 pairs of codes under each scoring of board/scorings.hpp. Part of loops.hpp.
//
// With 5 slots, a block of Wordle's marks takes about a fifth of the time that a compiler's own vector code does.

template <class Rule, int SLOTS>
void score_with(const Pairs& pairs, Plane* low, Plane* high) {
    const int slots = SLOTS ? SLOTS : pairs.slots;
    const Pairs own = pairs;  // a copy, so that the compiler knows that the output does not overlap it
    for (size_t block = 0; block < own.blocks; ++block) {
        Vec guess[MAX_SLOTS], secret[MAX_SLOTS];
        for (int slot = 0; slot < slots; ++slot) {
            guess[slot] = load(own.guesses[block * own.guess_step + slot]);
            secret[slot] = own.secrets ? load(own.secrets[block * own.secret_step + slot])
                                       : splat(own.lone_secrets[block * own.secret_step][slot]);
        }
        const TwoBytes scored = Rule::score(slots, guess, secret);
        store(low[block], scored.low);
        if (high) store(high[block], scored.high);
    }
}

template <class Rule>
void score(const Pairs& pairs, Plane* low, Plane* high) {
    if constexpr (HAS_VECTOR_INSTRUCTIONS) {
        switch (pairs.slots) {
            case 4: return score_with<Rule, 4>(pairs, low, high);
            case 5: return score_with<Rule, 5>(pairs, low, high);
            case 6: return score_with<Rule, 6>(pairs, low, high);
        }
    }
    score_with<Rule, 0>(pairs, low, high);
}

template <class... Rules>
struct Scorers {
    static constexpr Kernel::Score ALL[] = {score<Rules>...};
};
