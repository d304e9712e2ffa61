// The possibilities in the pool are scored first, since they win ties. `least` is a lower bound on the keys to come.
#include "one_step/pool.hpp"

#include "one_step/rank.hpp"
#include "one_step/response_table.hpp"

namespace mm {
namespace {

constexpr size_t LONG_FROM_ONE_IN = 32;  // a pool is long if it has one in this many of the allowed guesses

}  // namespace

Pool::Pool(const std::vector<Code>& listed) : guesses(listed), in_order_(std::is_sorted(listed.begin(), listed.end())) {
    for (Code guess : guesses) places_.emplace_back(guess, places_.size());
    std::sort(places_.begin(), places_.end());
}

std::vector<Code> Pool::among(const std::vector<Code>& codes) const {
    std::vector<Code> found;
    for (Code code : codes) {
        const auto place = std::lower_bound(places_.begin(), places_.end(), std::make_pair(code, size_t(0)));
        if (place != places_.end() && place->first == code) found.push_back(place->second);
    }
    std::sort(found.begin(), found.end());
    for (Code& place : found) place = guesses[size_t(place)];
    return found;
}

std::vector<Code> Pool::allowed_in(const Position& position) const {
    std::vector<Code> found;
    for (Code guess : guesses)
        if (position.possible_only ? position.contains(guess) : position.obeys_hints(guess)) found.push_back(guess);
    return found;
}

void Pool::search(const Position& position, const Measure& measure, Code& best, Control& control, int workers) const {
    const Board& board = *position.board;
    Cost least = Ranked::key_of(measure.lower_bound(board, position.size, true), true);
    if (guesses.size() * LONG_FROM_ONE_IN >= board.guess_count && !control.has_deadline()) {
        Ranking of_all(1);
        rank_guesses(position, measure, NO_CODE, of_all, control, workers);
        if (in_order_ && !among({of_all.threshold().code}).empty()) return void(best = of_all.threshold().code);
        least = of_all.threshold().key;
    }

    Cost key = Ranked::key_of(Measure::UNSPLIT, true);
    ResponseTable table(position, control, workers);
    Batches batches(position, table.width(), control, [&](const Batch& batch) {
        table.fill(batch);
        for (size_t guess = 0; guess < batch.count; ++guess) {
            if (const Cost own = table.parts_of(guess).key(measure, key / 2); own < key) {
                key = own;
                best = batch.code(board, guess);
            }
        }
        return key > least;
    });
    if (position.listed) {
        batches.of(among(position.codes));
        least = Ranked::key_of(least / 2, false);  // the guesses that could still win are not possibilities
    }
    if (key > least) batches.of(guesses);
}

}  // namespace mm
