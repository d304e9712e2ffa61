// Guesses come in order of code, so the search stops once a guess costs no more than an even split: no later one can
// win.
#include "one_step/rank.hpp"

#include "one_step/multiset_search.hpp"
#include "one_step/response_table.hpp"

namespace mm {

void rank_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                  int workers) {
    if (MultisetSearch::suits(position)) return rank_by_multisets(position, measure, hint, ranking, control, workers);

    const Board& board = *position.board;
    ResponseTable table(position, control, workers);
    Ranked unseen{-1, 0};  // no guess that is still to come is better than this
    Batches batches(position, table.width(), control, [&](const Batch& batch) {
        table.fill(batch);
        table.rank(measure, ranking);
        if (unseen.key >= 0) unseen.code = batch.code(board, batch.count - 1);
        return unseen < ranking.threshold();
    });
    if (hint != NO_CODE) batches.of({hint});

    // Possibilities win ties, and most small positions have one that splits them perfectly.
    const bool possibles_first = position.listed && !board.only_possible_guesses() &&
                                 position.size <= std::min<uint32_t>(board.guess_count / 8, board.responses);
    if (possibles_first) batches.of(position.codes);
    unseen = {Ranked::key_of(measure.lower_bound(position.size, board.responses - possibles_first), !possibles_first),
              0};
    if (unseen < ranking.threshold()) batches.of_all_allowed();
}

}  // namespace mm
