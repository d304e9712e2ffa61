// Sorts guesses by their lower bound and then by entropy, and keeps one of any guesses that make the same parts.
#include "deep/candidates.hpp"

#include <tuple>

namespace mm {
namespace {

bool same_parts(const Partition& a, const Partition& b, std::vector<Response>& partner) {
    // Parts are listed in the order of their first codes, so equal parts stand in equal places.
    if (a.parts() != b.parts()) return false;
    for (size_t part = 0; part < a.parts(); ++part) partner[a.begin()[part]] = b.begin()[part];
    const Response win = Response(partner.size() - 1);
    for (size_t i = 0; i < a.responses.size(); ++i)
        if (partner[a.responses[i]] != b.responses[i] || (a.responses[i] == win) != (b.responses[i] == win))
            return false;
    return true;
}

}  // namespace

std::vector<Candidate> make_candidates(const Set& set, int left, const std::vector<Guess>& guesses, Cost budget,
                                       Control& control) {
    const Measure& entropy = Measure::named("entropy");
    const Board& board = set.source->board;
    std::vector<Candidate> candidates;
    if (guesses.empty()) return candidates;
    Partition partition(set), other(set);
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
                            Cost(set.size) - possible * lower_bounds[1], 0, 0};
        for (Response response : partition) {
            const uint32_t size = partition.sizes[response];
            candidate.lower_bound += lower_bounds[size];
            candidate.estimate += entropy.part(size);
            candidate.split = (candidate.split + size) * GOLDEN;
        }
        if (board.is_weighted() && candidate.lower_bound < IMPOSSIBLE)
            candidate.lower_bound = partition.bound_by_weight().lower;
        if (candidate.lower_bound < budget) candidates.push_back(candidate);
    }
    std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
        return std::tuple(a.lower_bound, a.estimate, a.split, a.precedence()) <
               std::tuple(b.lower_bound, b.estimate, b.split, b.precedence());
    });

    // Guesses with the same parts have the same total, and the one kept would win the tie. In hard mode they may
    // still leave different hints.
    std::vector<Response> partner(size_t(board.responses));
    auto alike = [&](const Candidate& a, const Candidate& b) {
        static const bool ND = getenv("ND");
        if (board.hard || ND) return a.guess.code == b.guess.code;
        if (a.split != b.split || a.lower_bound != b.lower_bound || a.estimate != b.estimate) return false;
        meter.spend(4 * set.size + 50);
        partition.count(a.guess);
        other.count(b.guess);
        return same_parts(partition, other, partner);
    };
    candidates.erase(std::unique(candidates.begin(), candidates.end(), alike), candidates.end());
    return candidates;
}

}  // namespace mm
