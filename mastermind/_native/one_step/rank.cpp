// Guesses come in order of code, so the search stops once a guess costs no more than an even split: no later one can
// win.
#include "one_step/rank.hpp"

#include <algorithm>

#include "one_step/multiset_search.hpp"
#include "one_step/response_table.hpp"

namespace mm {

void rank_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                  int workers) {
    Goal goal{measure, ranking};
    rank_guesses(position, &goal, &goal + 1, hint, control, workers);
}

void rank_guesses(const Position& position, Goal* first, Goal* end, Code hint, Control& control, int workers) {
    if (MultisetSearch::suits(position)) {
        for (Goal* goal = first; goal != end; ++goal)
            rank_by_multisets(position, goal->measure, hint, goal->ranking, control, workers);
        return;
    }

    const Board& board = *position.board;
    ResponseTable table(position, control, workers);
    auto is_open = [](const Goal& goal) { return goal.unseen < goal.ranking.threshold(); };
    Batches batches(position, table.width(), control, [&](const Batch& batch) {
        table.fill(batch);
        for (Goal* goal = first; goal != end; ++goal) {
            if (is_open(*goal)) table.rank(goal->measure, goal->ranking);
            if (goal->unseen.key >= 0) goal->unseen.code = batch.code(board, batch.count - 1);
        }
        return std::any_of(first, end, is_open);
    });
    if (hint != NO_CODE) batches.of({hint});

    // Possibilities win ties, and most small positions have one that splits them perfectly.
    const bool possibles_first = position.listed && !board.only_possible_guesses() &&
                                 position.size <= std::min<uint32_t>(board.guess_count / 8, board.responses);
    if (possibles_first) batches.of(position.codes);
    for (Goal* goal = first; goal != end; ++goal) {
        const Cost least = goal->measure.lower_bound(position.size, board.responses - possibles_first);
        goal->unseen = {Ranked::key_of(least, !possibles_first), 0};
    }
    if (std::any_of(first, end, is_open)) batches.of_all_allowed();
}

}  // namespace mm
