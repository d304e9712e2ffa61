#include "deep/options.hpp"

#include <tuple>

namespace mm {
namespace {

bool same_parts(const Tally& a, const Tally& b, std::vector<Response>& partner) {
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

std::vector<Option> weigh(const Set& set, int left, const std::vector<Guess>& guesses, Cost budget, Control& control) {
    const Measure& entropy = Measure::named("entropy");
    const Board& board = set.scout->board;
    std::vector<Option> options;
    if (guesses.empty()) return options;
    Tally tally(board, set.size), other(board, set.size);
    std::vector<Cost> floors(set.size + 1);
    for (uint32_t size = 1; size <= set.size; ++size)
        floors[size] = floor_by_size(size, set.scout->branching, after_guess(left));
    Pulse pulse(control);
    for (Guess guess : guesses) {
        pulse.spend(2 * set.size + 50);
        tally.count(guess, set);
        const bool possible = tally.sizes[board.win()];
        if (tally.parts() == 1) continue;  // a wasted guess only adds to the total
        Option option{guess, possible, Cost(set.size) - possible * floors[1], 0, 0};
        for (Response response : tally) {
            const uint32_t size = tally.sizes[response];
            option.floor += floors[size];
            option.estimate += entropy.part(size);
            option.split = (option.split + size) * GOLDEN;
        }
        if (option.floor < budget) options.push_back(option);
    }
    std::sort(options.begin(), options.end(), [](const Option& a, const Option& b) {
        return std::tuple(a.floor, a.estimate, a.split, a.precedence()) <
               std::tuple(b.floor, b.estimate, b.split, b.precedence());
    });

    // Guesses with the same parts have the same total, and the one kept would win the tie.
    std::vector<Response> partner(size_t(board.responses));
    auto alike = [&](const Option& a, const Option& b) {
        if (a.split != b.split || a.floor != b.floor || a.estimate != b.estimate) return false;
        pulse.spend(4 * set.size + 50);
        tally.count(a.guess, set), other.count(b.guess, set);
        return same_parts(tally, other, partner);
    };
    options.erase(std::unique(options.begin(), options.end(), alike), options.end());
    return options;
}

}  // namespace mm
