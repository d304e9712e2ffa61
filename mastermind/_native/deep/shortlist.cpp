// Builds a shortlist from one-step searches. On large boards it screens the guesses by looking two guesses ahead.
#include "deep/shortlist.hpp"

#include <deque>

#include "one_step/rank.hpp"

namespace mm {
namespace {

constexpr uint64_t FEW_GUESSES = 8192;
constexpr size_t NARROW = 4;             // up to this width, guesses are not screened
constexpr uint32_t SCREENED_FROM = 150;  // possibilities

// An estimate of a guess: the entropy that is left after it and the best second guess in each part. Entropy undervalues
// small parts and ignores wins, so there is a bonus for both. Compared with true totals, a part is worth about two
// thirds of the entropy cost of a pair, and a win is worth two pairs. The bonus is scaled by the mean weight.
Cost after_two_guesses(const Position& position, const Ranked& first, const Measure& entropy, Control& control) {
    const Board& board = *position.board;
    Cost cost = 0, parts = 0, wins = first.possible();
    std::vector<uint32_t> sizes(size_t(board.responses));
    for (const auto& [response, part] : parts_of(position, first.code, control)) {
        if (part.size <= 2) {
            parts += part.size, ++wins;
            continue;
        }
        const Ranked second = best_guesses(part, entropy, 1, control)[0];
        Secrets(board, part.codes.data(), part.size).count_parts(second.code, sizes.data());
        parts += board.responses - std::count(sizes.begin(), sizes.end(), 0u);
        const std::vector<uint32_t> weights = part.weights();  // even a perfect split leaves the cost of these
        cost += second.cost() - entropy.of(weights.data(), int(weights.size())), wins += second.possible();
    }
    return cost - entropy.part(2) * (2 * parts + 6 * wins) / 3 * (position.weight() / position.size);
}

// Each guess that is tried in a large set costs a whole search below it. So on a large board, where that
// is slow, a wide lookahead takes twice as many guesses, and in large sets keeps only the best of them.
std::vector<Ranked> screened(const Position& position, std::vector<Ranked> ranked, size_t width, Control& control) {
    const Measure& entropy = Measure::named("entropy");
    const size_t kept = std::max(NARROW, width / 5);
    if (position.size < SCREENED_FROM || ranked.size() <= kept) return ranked;
    const auto rivals = ranked.begin() + 1;  // the best guess by entropy always stays
    for (auto guess = rivals; guess != ranked.end(); ++guess)
        *guess = {after_two_guesses(position, *guess, entropy, control), guess->code};  // ties go by code alone
    std::sort(rivals, ranked.end());
    ranked.resize(kept);
    return ranked;
}

}  // namespace

bool has_few_guesses(const Board& board) { return board.only_possible_guesses() || board.guess_count <= FEW_GUESSES; }

uint32_t exact_size(const Board& board, int width) {
    if (!width) return ~0u;
    return uint32_t(has_few_guesses(board) ? uint64_t(width) : uint64_t(width) * FEW_GUESSES / board.guess_count);
}

std::vector<Ranked> best_guesses(const Position& position, const Measure& measure, size_t count, Control& control) {
    Ranking ranking(count);
    rank_guesses(position, measure, NO_CODE, ranking, control, 1);
    return ranking.best();
}

std::vector<Guess> shortlist(const Position& position, int width, Control& control) {
    const bool screens = size_t(width) > NARROW && !has_few_guesses(*position.board);
    Ranking by_entropy(size_t(width) * (screens ? 2 : 1));
    std::deque<Ranking> others;
    std::vector<Goal> goals{{Measure::named("entropy"), by_entropy}};
    for (const std::string& name : BuiltIn::names())
        if (name != "entropy") goals.push_back({Measure::named(name), others.emplace_back(1)});
    rank_guesses(position, goals.data(), goals.data() + goals.size(), NO_CODE, control, 1);

    std::vector<Guess> found{{position.codes[0]}};
    for (const Ranked& guess :
         screens ? screened(position, by_entropy.best(), size_t(width), control) : by_entropy.best())
        found.push_back({guess.code});
    for (Ranking& ranking : others) found.push_back({ranking.best()[0].code});
    return found;
}

}  // namespace mm
