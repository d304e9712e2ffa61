// The state that all the searches of one algorithm on one board share: its settings, the cache of bounds, the knots,
// and the choices that a `Plan` has made. All of it is keyed by the possibilities and hints, so it stays valid from one
// call to the next.
#pragma once

#include <map>
#include <string>

#include "deep/guess_source.hpp"
#include "deep/knots.hpp"

namespace mm {

// The cache key of a set when only `left` more guesses are allowed.
inline Fingerprint under_limit(Fingerprint key, int left) {
    key += Fingerprint::of(~uint64_t(left));
    return key;
}

// The cache key for what `Decider` knows of a set. `exact` means that it tried every guess.
inline Fingerprint for_decision(Fingerprint key, bool exact) {
    key += Fingerprint::of(uint64_t(3) << 62 | exact);
    return key;
}

// The cache key of a set in hard mode, where the same set may allow different guesses.
inline Fingerprint under_hints(Fingerprint key, const Hints& hints) {
    for (const Hints::Hint& hint : hints) key += Fingerprint::of(uint64_t(1) << 62 | hint.number());
    return key;
}

// Whether a limit can rule out any strategy. Every guess that is played splits its set, so a set of n codes never takes
// more than n guesses.
inline bool limit_matters(int left, uint32_t size) { return left < int(size); }

Fingerprint fingerprint_of(const Position& position);

// What is known of the number of guesses that a set needs in the worst case.
struct Depths {
    int too_few = 0;
    std::optional<int> enough;
};

// `width` is that of a lookahead (see shortlist.hpp). Zero tries every guess, and so is optimal. Without
// `minimizes_total`, any strategy that meets the limit will do, as for `shallowest`.
class Engine {
public:
    Engine(const Board& rules, int shortlist, bool totals, size_t bytes)
        : board(rules), width(shortlist), minimizes_total(totals), memory(bytes), table_bytes(bytes / 8),
          cache(bytes / 16 * 9), knots(rules, bytes / 32) {}

    const Board& board;
    const int width;
    const bool minimizes_total;
    const size_t memory, table_bytes;
    BoundCache cache;
    Knots knots;

    // What `Decider` has proved. It is kept in `cache`, under keys from `for_decision`.
    Depths find_depths(const Fingerprint& key);
    void store_depths(const Fingerprint& key, const Depths& depths);

    // Choices that a `Plan` has proved, so that building the tree need not search again. `given` is the first guess if
    // that was prescribed.
    void store_choice(const Position& position, int left, const Best& best, Code given = NO_CODE);
    std::optional<Best> find_choice(const Position& position, int left, Code given);

    // Engines in different processes pass each other the bounds that were slow to prove. `trade` caches those that it
    // is given, and returns those that were passed to `share` since its last call. Before its first call none is kept.
    void share(const Fingerprint& key, const Bound& bound);
    std::string trade(const std::string& received);

private:
    std::atomic<bool> trades_{false};
    std::string to_share_;
    std::mutex mutex_;
    std::map<std::pair<Fingerprint, Code>, Best> choices_;
};

}  // namespace mm
