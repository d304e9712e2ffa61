// The guess with the best chance to win within two rows.
//
// The last row plays the heaviest code of the part that is left, so a guess wins the weight of the heaviest code in
// each of its parts. That is no `Measure`, which sees only the sum of a part. With equal weights it is `most_parts`.
#include <algorithm>
#include <utility>

#include "board/guesses.hpp"
#include "one_step/one_step.hpp"

namespace mm {
namespace {

constexpr size_t HEAVIEST = 100;  // so many possibilities are tried first, in case a deadline ends the search

class TwoRows : public Chooser {
    Choice choose(const Position& position, Control& control, int workers) override {
        const Board& board = *position.board;
        if (!board.is_weighted()) return OneStep(board, {"most_parts"}).choose(position, control, workers);

        // With the heaviest codes first, the first code that gives a response is the heaviest of its part.
        std::vector<Code> codes = position.codes;  // a board with weights lists its secrets
        std::sort(codes.begin(), codes.end(), [&](Code a, Code b) { return board.precedes(a, b); });
        Secrets secrets(board, codes.data(), codes.size());
        std::vector<uint8_t> seen;
        Ranking ranking(1);
        WorkMeter meter(control);
        auto offer = [&](Code guess) {
            Cost lost = position.weight();
            seen.assign(size_t(board.responses), false);
            secrets.respond(guess, [&](const auto* responses) {
                for (size_t i = 0; i < codes.size(); ++i)
                    if (!std::exchange(seen[responses[i]], true)) lost -= board.weight_of(codes[i]);
            });
            const bool possible = seen[board.win()];
            ranking.offer({Ranked::key_of(lost, possible), guess, possible ? board.weight_of(guess) : 0});
            meter.spend(codes.size() + seen.size());
        };
        try {
            std::for_each_n(codes.begin(), std::min(codes.size(), HEAVIEST), offer);
            // If a possibility loses nothing, the heaviest such one is the best of all guesses.
            if (ranking.threshold().key > 0) GuessWalk(position, true, control).each(offer);
        } catch (const TimeUp&) {
            return {ranking.threshold().code, false};
        }
        return {ranking.threshold().code, true};
    }
};

}  // namespace

std::unique_ptr<Chooser> two_rows_chooser() { return std::make_unique<TwoRows>(); }

}  // namespace mm
