// The cache of what the deep search has proved about sets of possibilities, in bounded memory.
//
// A set is identified by 94 bits of its fingerprint. In 10^10 look-ups among 10^8 entries, the chance of mistaking one
// set for another is below 10^-10. Every entry is true by itself, so losing one to a full table only costs time. The
// table is divided into shards, each with its own lock, so that threads seldom wait.
#pragma once

#include <mutex>
#include <optional>
#include <vector>

#include "one_step/measure.hpp"
#include "platform/random.hpp"

namespace mm {

constexpr Cost IMPOSSIBLE = Cost(1) << 48;  // the total if no strategy meets the limit; sums of it do not overflow

// No real total is near IMPOSSIBLE, so a budget near it prunes nothing.
constexpr bool is_unbounded(Cost budget) { return budget > IMPOSSIBLE / 2; }

// A 128-bit hash. That of a set is the sum of those of its codes, and so does not depend on their order.
struct Fingerprint {
    uint64_t a = 0, b = 0;

    static Fingerprint of(uint64_t value) {
        uint64_t a = mix(value + GOLDEN);
        return {a, mix(a + GOLDEN)};
    }
    void operator+=(const Fingerprint& other) { a += other.a, b += other.b; }
    Fingerprint times(uint64_t odd) const { return {a * odd, b * odd}; }
    bool operator<(const Fingerprint& other) const { return a != other.a ? a < other.a : b < other.b; }
};

// What is proved about a least total: a lower bound, which may be known to be exact.
struct Bound {
    Cost lower = 0;  // no strategy has a smaller total
    int worst = 0;   // if not zero, a strategy has exactly this total and takes at most this many guesses

    bool exact() const { return worst > 0; }
    // Whether this answers a search with that budget: the total is exact, or is proved not to be below the budget.
    bool is_enough_for(Cost budget) const { return exact() || lower >= budget; }
};

class BoundCache {
public:
    explicit BoundCache(size_t bytes) {
        while (2 * max_buckets_ * sizeof(Bucket) * SHARDS <= bytes && max_buckets_ < MAX_BUCKETS) max_buckets_ *= 2;
    }

    std::optional<Bound> find(const Fingerprint& key) {
        Shard& shard = shard_of(key);
        std::lock_guard<std::mutex> lock(shard.mutex);
        if (shard.buckets.empty()) return {};
        const Entry wanted(key, {});
        for (const Entry& entry : shard.bucket(wanted).entries)
            if (entry.lower && entry.is_about(wanted)) return entry.bound();
        return {};
    }

    void store(const Fingerprint& key, const Bound& bound) {
        if (bound.lower >= Entry::NEVER && bound.lower < IMPOSSIBLE) return;
        Shard& shard = shard_of(key);
        std::lock_guard<std::mutex> lock(shard.mutex);
        if (shard.used >= 2 * shard.buckets.size() && shard.buckets.size() < max_buckets_) {
            std::vector<Bucket> old(std::max<size_t>(1, 2 * shard.buckets.size()));
            old.swap(shard.buckets);
            shard.used = 0;
            for (const Bucket& bucket : old)
                for (const Entry& entry : bucket.entries)
                    if (entry.lower) shard.put(entry);
        }
        shard.put({key, bound});
    }

private:
    static constexpr size_t SHARDS = 64, MAX_BUCKETS = size_t(1) << 30;

    struct Entry {
        // NEVER is stored for IMPOSSIBLE, and LONG for any worst case that does not fit a byte.
        static constexpr uint32_t NEVER = ~0u, LONG = 255;

        Entry() : tag(0), worst(0) {}
        Entry(const Fingerprint& key, const Bound& bound)
            : name(key.b), tag(uint32_t(key.a >> 40)), worst(std::min(uint32_t(bound.worst), LONG)),
              lower(uint32_t(std::min<Cost>(bound.lower, NEVER))) {}

        bool is_about(const Entry& other) const { return name == other.name && tag == other.tag; }
        Bound bound() const { return {lower == NEVER ? IMPOSSIBLE : lower, worst == LONG ? 1 << 30 : int(worst)}; }

        uint64_t name = 0;
        uint32_t tag : 24, worst : 8;
        uint32_t lower = 0;  // zero in an empty entry
    };
    struct alignas(64) Bucket {
        Entry entries[4];
    };
    struct alignas(64) Shard {
        std::mutex mutex;
        std::vector<Bucket> buckets;
        size_t used = 0;

        Bucket& bucket(const Entry& entry) { return buckets[entry.name & (buckets.size() - 1)]; }

        // A full bucket drops its smallest total, which is the quickest to compute again.
        void put(const Entry& fresh) {
            Entry* place = nullptr;
            for (Entry& entry : bucket(fresh).entries) {
                if (entry.lower && entry.is_about(fresh)) {
                    if (fresh.worst || fresh.lower > entry.lower) entry = fresh;
                    return;
                }
                if (!place || entry.lower < place->lower) place = &entry;
            }
            used += !place->lower;
            *place = fresh;
        }
    };

    Shard& shard_of(const Fingerprint& key) { return shards_[key.a % SHARDS]; }

    size_t max_buckets_ = 1;  // in a shard
    Shard shards_[SHARDS];
};

}  // namespace mm
