// Stores and finds the choices of a plan, by the fingerprint of the position and the guesses left. Packs the bounds
// that are shared with other processes.
#include "deep/engine.hpp"

#include <cstring>

namespace mm {
namespace {

struct SharedBound {
    Fingerprint key;
    Cost lower, worst;
};
static_assert(sizeof(SharedBound) == 32, "trees/search_tasks.py cuts the packed bounds at multiples of this size");

// A prescribed first guess may split nothing, and so the set may take one guess more than its size.
Fingerprint choice_key(const Position& position, int left) {
    const Fingerprint key = fingerprint_of(position);
    return limit_matters(left, position.size + 1) ? under_limit(key, left) : key;
}

}  // namespace

// An unlisted position is identified by its clues.
Fingerprint fingerprint_of(const Position& position) {
    Fingerprint key;
    for (Code code : position.codes) key += Fingerprint::of(code);
    if (!position.listed)
        for (const Clue& clue : position.clues) key += Fingerprint::of(mix(clue.guess) + clue.response);
    return under_hints(key, position.hints);
}

// An entry of the cache has room for two numbers. It takes a lower bound of zero to mean that it is empty.
Depths Engine::find_depths(const Fingerprint& key) {
    Depths depths;
    if (const std::optional<Bound> entry = cache.find(key)) {
        depths.too_few = int(entry->lower) - 1;
        if (entry->worst) depths.enough = entry->worst;
    }
    return depths;
}

void Engine::store_depths(const Fingerprint& key, const Depths& depths) {
    cache.store(key, {depths.too_few + 1, depths.enough.value_or(0)});
}

void Engine::share(const Fingerprint& key, const Bound& bound) {
    if (!trades_) return;
    const SharedBound shared{key, bound.lower, bound.worst};
    std::lock_guard<std::mutex> lock(mutex_);
    to_share_.append(reinterpret_cast<const char*>(&shared), sizeof shared);
}

std::string Engine::trade(const std::string& received) {
    trades_ = true;
    for (size_t end = sizeof(SharedBound); end <= received.size(); end += sizeof(SharedBound)) {
        SharedBound shared;
        std::memcpy(&shared, &received[end - sizeof shared], sizeof shared);
        cache.store(shared.key, {shared.lower, int(shared.worst)});
    }
    std::lock_guard<std::mutex> lock(mutex_);
    return std::exchange(to_share_, {});
}

void Engine::store_choice(const Position& position, int left, const Best& best, Code given) {
    std::lock_guard<std::mutex> lock(mutex_);
    choices_[{choice_key(position, left), given}] = best;
}

std::optional<Best> Engine::find_choice(const Position& position, int left, Code given) {
    std::lock_guard<std::mutex> lock(mutex_);
    if (choices_.empty()) return {};
    auto found = choices_.find({choice_key(position, left), given});
    return found == choices_.end() ? std::nullopt : std::optional<Best>(found->second);
}

}  // namespace mm
