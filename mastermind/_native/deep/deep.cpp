// `Decider` settles the limit on guesses, and `Search` then finds the least total within it. Under a deadline, a
// fallback is found first, and is played if the search does not finish: the decider's guess if there is a limit to
// meet, and else that of `entropy`.
#include "deep/deep.hpp"

#include <cmath>
#include <stdexcept>
#include <string>
#include "one_step/one_step.hpp"

namespace mm {
namespace {

std::string with_commas(uint32_t number) {
    std::string digits = std::to_string(number);
    for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
    return digits;
}

}  // namespace

uint32_t max_optimal_size(size_t memory) {
    return uint32_t(std::min(30'000 * std::sqrt(std::max(double(memory) / USUAL_MEMORY, 1.0)), double(MAX_LISTED)));
}

void Deep::check_size(const Position& position) const {
    if (!engine_->minimizes_total) {
        if (position.size <= MAX_DECIDED) return;
        throw std::invalid_argument("shallowest is limited to " + with_commas(MAX_DECIDED) + " codes and there are " +
                                    with_commas(position.size) + " possible; use minmax");
    }
    if (const uint32_t most = max_optimal_size(engine_->memory); !engine_->width && position.size > most)
        throw std::invalid_argument("optimal is limited to " + with_commas(most) + " codes and there are " +
                                    with_commas(position.size) + " possible; use lookahead, or allow more memory");
}

// With a given first guess, `optimal` searches only its parts.
void Deep::check_size(const Position& position, Code guess, Control& control) const {
    if (guess == NO_CODE || !engine_->minimizes_total) check_size(position);
    else if (!engine_->width && position.size > max_optimal_size(engine_->memory))
        for (const auto& [response, part] : parts_of(position, guess, control)) check_size(part);
}

std::optional<int> Deep::known_left(const Position& position, Code opening) const {
    if (max_guesses_ != LEAST)
        return max_guesses_ == UNLIMITED ? UNLIMITED : std::max(max_guesses_ - position.played, 0);
    std::lock_guard<std::mutex> lock(mutex_);
    auto found = least_left_.find({fingerprint_of(position), opening});
    return found == least_left_.end() ? std::nullopt : std::optional<int>(found->second);
}

int Deep::next_left(int left) const {
    if (max_guesses_ == LEAST) return left + 1;
    if (!engine_->width) refuse_max_guesses(max_guesses_);
    throw std::domain_error("no strategy that this lookahead tries finds every possible secret within max_guesses=" +
                            std::to_string(max_guesses_));
}

void Deep::store_left(const Position& position, Code opening, int left) {
    std::lock_guard<std::mutex> lock(mutex_);
    if (max_guesses_ == LEAST) least_left_[{fingerprint_of(position), opening}] = left;
}

std::pair<Best, int> Deep::solve(const Position& position, Code guess, Control& control, int workers) {
    check_size(position, guess, control);
    Decider decider(*engine_, control, workers, true);
    std::optional<Search> search;
    const std::optional<int> known = known_left(position, guess);
    for (int left = known ? *known : decider.least(position, guess);; left = next_left(left)) {
        if (std::optional<Best> best = engine_->find_choice(position, left, guess)) return {*best, left};
        if (!decider.suffices(position, left, guess)) continue;
        if (!engine_->minimizes_total) return {{guess == NO_CODE ? decider.choose(position, left) : guess, {}}, left};
        if (!search) search.emplace(*engine_, position, control, workers);
        if (std::optional<Best> best = search->choose(left, guess)) return {*best, left};
    }
}

std::optional<Best> Deep::solve_in_time(const Position& position, Code guess, Control& control, int workers) {
    try {
        return solve(position, guess, control, workers).first;
    } catch (const TimeUp&) {
        return {};
    }
}

Choice Deep::choose(const Position& position, Control& control, int workers) {
    if (!control.has_deadline()) return {solve(position, NO_CODE, control, workers).first.guess, true};
    check_size(position);
    // Where no limit matters, any guess that splits the possibilities will do.
    const bool is_limited = max_guesses_ != LEAST && limit_matters(*known_left(position, NO_CODE), position.size);
    Code fallback = NO_CODE;
    if (!is_limited) {
        const Choice quick = OneStep(*position.board, {"entropy"}).choose(position, control, workers);
        if (!quick.exact || position.size > MAX_LISTED) return {quick.guess, false};
        fallback = quick.guess;
    }
    try {
        const bool seeks_least = max_guesses_ == LEAST && engine_->minimizes_total;  // `shallowest` only decides
        if ((is_limited || seeks_least) && position.size <= MAX_DECIDED) {
            Decider decider(*engine_, control, workers, true);
            const int left = is_limited ? *known_left(position, NO_CODE) : decider.least(position, NO_CODE);
            fallback = decider.choose(position, left);
        }
        return {solve(position, NO_CODE, control, workers).first.guess, true};
    } catch (const TimeUp&) {
        return {fallback, false};
    } catch (const std::domain_error&) {  // a lookahead may miss the strategy that an earlier fallback began
        if (fallback == NO_CODE) throw;
        return {fallback, false};
    }
}

std::unique_ptr<Chooser> Deep::for_tree(const Position& position, Code opening, Control& control, int workers) {
    if (max_guesses_ != LEAST) return std::make_unique<Deep>(engine_, max_guesses_);
    return std::make_unique<Deep>(engine_, position.played + solve(position, opening, control, workers).second);
}

}  // namespace mm
