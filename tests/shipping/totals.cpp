// Prints totals from the native code alone, on each usable kernel, where there is no Python to run it.
#include <cstdio>

#include "board/kernel.hpp"
#include "deep/deep.hpp"
#include "one_step/one_step.hpp"
#include "play/games.hpp"

using namespace mm;

int main() {
    Control control([](void*, uint64_t, uint64_t) { return 0; }, nullptr);
    auto print_tree = [&](const Board& board, std::unique_ptr<Chooser> chooser, Code opening = NO_CODE) {
        long total = 0;
        for (const Node& node : grow(Position::whole(board), *chooser, opening, nullptr, control, 2))
            total += node.wins * (node.depth + 1) * board.weight_of(node.guess);
        std::printf(" %ld", total);
    };
    const Scoring& pegs = Scoring::named("pegs");
    const Board classic(4, 6, true, pegs), bulls_and_cows(4, 10, false, pegs), super(5, 8, true, pegs),
        long_codes(16, 2, true, pegs);
    const Board blacks(4, 6, true, Scoring::named("blacks")), marks(4, 6, true, Scoring::named("slots")),
        hard(4, 6, true, Scoring::named("slots"), Guesses::BOARD, {}, {}, {}, true);
    std::vector<Pegs> codes;
    std::vector<uint32_t> weights;  // doubled for each repeated peg
    for (Code code : classic.all_secrets()) {
        Colors colors;
        add_colors(classic, code, colors);
        codes.push_back(classic.unpack(code)), weights.push_back(16 >> colors.count());
    }
    const Board weighted(4, 6, true, pegs, Guesses::BOARD, codes, {}, weights);
    for (const std::string& name : usable_kernels()) {
        use_kernel(name);
        std::printf("%s", kernel().name);
        for (const std::string& measure : BuiltIn::names()) {
            print_tree(classic, std::make_unique<OneStep>(classic, OneStepOptions{measure}));
            print_tree(bulls_and_cows, std::make_unique<OneStep>(bulls_and_cows, OneStepOptions{measure}));
            print_tree(super, std::make_unique<OneStep>(super, OneStepOptions{measure}), super.pack({0, 0, 1, 1, 2}));
        }
        print_tree(classic, std::make_unique<Deep>(classic, 0, true, UNLIMITED, USUAL_MEMORY));
        print_tree(classic, std::make_unique<Deep>(classic, 0, false, 5, USUAL_MEMORY));
        for (const Board* board : {&blacks, &marks, &hard})
            print_tree(*board, std::make_unique<OneStep>(*board, OneStepOptions{"most_parts"}));
        print_tree(weighted, std::make_unique<Deep>(weighted, 0, true, UNLIMITED, USUAL_MEMORY));
        for (const Board* board : {&classic, &bulls_and_cows, &long_codes}) {
            const Record record = play_random(*board, NO_CODE, {1, 0, 500, false}, GAMES, control, 2);
            long total = 0;
            for (int length : record.lengths) total += length;
            std::printf(" %ld", total);
        }
        std::printf("\n");
    }
}
