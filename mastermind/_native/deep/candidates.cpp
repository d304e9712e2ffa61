// Sorts guesses by their lower bound and then by entropy.
#include "deep/candidates.hpp"

#include <tuple>

namespace mm {

std::vector<Candidate> make_candidates(const Set& set, int left, const std::vector<Guess>& guesses, Cost budget,
                                       Control& control) {
    const Measure& entropy = Measure::named("entropy");
    const Board& board = set.source->board;
    std::vector<Candidate> candidates;
    if (guesses.empty()) return candidates;
    Partition partition(set);
    std::vector<Cost> lower_bounds(set.size + 1);
    for (uint32_t size = 1; size <= set.size; ++size)
        lower_bounds[size] = lower_bound_by_size(size, set.source->branching, after_guess(left));
    WorkMeter meter(control);
    for (Guess guess : guesses) {
        meter.spend(2 * set.size + 50);
        partition.count(guess);
        const bool possible = partition.sizes[board.win()];
        if (partition.parts() == 1) continue;  // a wasted guess only adds to the total
        Candidate candidate{guess, possible ? board.weight_of(guess.code) : 0,
                            Cost(set.size) - possible * lower_bounds[1], 0};
        for (Response response : partition) {
            const uint32_t size = partition.sizes[response];
            candidate.lower_bound += lower_bounds[size];
            candidate.estimate += entropy.part(size);
        }
        if (board.is_weighted() && candidate.lower_bound < IMPOSSIBLE)
            candidate.lower_bound = partition.bound_by_weight().lower;
        if (candidate.lower_bound < budget) candidates.push_back(candidate);
    }
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::tuple(a.lower_bound, a.estimate, a.precedence()) <
               std::tuple(b.lower_bound, b.estimate, b.precedence());
    });
    auto is_repeat = [](const Candidate& a, const Candidate& b) { return a.guess.code == b.guess.code; };
    candidates.erase(std::unique(candidates.begin(), candidates.end(), is_repeat), candidates.end());
    return candidates;
}

}  // namespace mm
