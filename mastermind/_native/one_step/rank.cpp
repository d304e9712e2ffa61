// Guesses come in order of code, so the search stops once a guess costs no more than an even split: no later one can
// win.
#include "one_step/rank.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>

#include "one_step/multiset_search.hpp"
#include "one_step/response_table.hpp"
#include "one_step/small_sets.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr double DENSE = 0.5;  // of the board's codes

// Where the allowed guesses are most of the board, the best guess of the whole board is usually among them. It is
// then also the best allowed one, and the multiset search finds it. For a list of all 5×8 codes but one, that makes
// the tree 25 times quicker. Returns false, and leaves the ranking as it was, if the guesses must be tried after all.
bool rank_on_whole_board(const Position& position, const Goal& goal, Control& control, int workers) {
    const Board& board = *position.board;
    if (!board.scores_pegs || !board.lists_guesses() || board.is_weighted() || goal.ranking.width() > 1 ||
        control.has_deadline() || position.possible_only)
        return false;
    const double codes = count_codes(board.colors, board.slots, board.repeats);
    if (position.guess_count() < DENSE * codes) return false;

    const Board& whole = board.with_every_guess();
    std::vector<Code> secrets;
    for (Code code : position.codes) secrets.push_back(whole.pack(board.unpack(code)));
    Position twin = Position::of_list(whole, std::move(secrets), position.played);
    twin.from_list = position.from_list;
    Ranking of_all(1);
    rank_by_multisets(twin, goal.measure, NO_CODE, of_all, control, workers);
    const Code best = board.pack(whole.unpack(of_all.threshold().code));
    if (best == NO_CODE || !position.allows(best)) return false;
    goal.ranking.offer({of_all.threshold().key, best});
    return true;
}

// Offers the goals the guesses in some `lanes` of a block. The block starts at `start` in the batch, and at `column` in
// the table.
void offer(ResponseTable& table, size_t column, const Batch& batch, size_t start, uint32_t lanes, const Board& board,
           Goal* goals, Goal* end) {
    uint32_t within[BuiltIn::MOST], wanted = 0;  // lanes, by goal and for any goal
    for (const Goal* goal = goals; goal != end; ++goal) {
        within[goal - goals] = goal->is_open() ? table.may_be_within(column / LANES, goal->measure, goal->limit()) : 0;
        wanted |= within[goal - goals];
    }
    for (lanes &= wanted; lanes; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const ResponseTable::Parts parts = table.parts_of(column + lane);
        for (Goal* goal = goals; goal != end && parts.count > 1; ++goal) {
            if (!(within[goal - goals] >> lane & 1)) continue;
            const Ranked& threshold = goal->ranking.threshold();
            const Cost key = parts.key(goal->measure, threshold.cost());
            if (key <= threshold.key)
                goal->offer({key, batch.code(board, start + lane), board.is_weighted() ? parts.won : 0});
        }
        if (std::none_of(goals, end, std::mem_fn(&Goal::is_open))) return;
    }
}

}  // namespace

// At best the possibilities are split evenly, or each is alone in its part.
Ranked best_conceivable(const Position& position, const std::vector<uint32_t>& weights, const Measure& measure,
                        bool may_win) {
    const uint32_t whole = weights.empty() ? position.size : std::accumulate(weights.begin(), weights.end(), 0u);
    Cost least = measure.lower_bound(*position.board, whole, may_win);
    if (weights.empty()) return {Ranked::key_of(least, may_win), 0};
    if (measure.is_regular() && weights.size() <= size_t(position.board->responses))
        least = std::max(least, measure.of(weights.data(), int(weights.size())));
    return {Ranked::key_of(least, may_win), 0, may_win ? *std::max_element(weights.begin(), weights.end()) : 0};
}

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
    if (end - first == 1 && rank_on_whole_board(position, *first, control, workers)) return;

    const Board& board = *position.board;
    std::optional<SmallSet> small;
    if (SmallSet::suits(position, first, end)) small.emplace(position, first, end);
    ResponseTable table(position, control, workers, small.has_value());
    const auto is_open = std::mem_fn(&Goal::is_open);
    Batches batches(position, table.width(), control, [&](const Batch& batch) {
        if (small) small->read_limits();
        else table.fill(batch);
        for (size_t start = 0, block = 0; start < batch.count; start += LANES, ++block) {
            uint32_t lanes = first_lanes(batch.count - start);
            if (small && !(lanes &= table.fill_filtered(*small, batch.blocks + block * board.slots))) continue;
            offer(table, small ? 0 : start, batch, start, lanes, board, first, end);
            if (small) small->read_limits();
        }
        for (Goal* goal = first; goal != end; ++goal)
            if (goal->in_order()) goal->unseen.code = batch.code(board, batch.count - 1);
        return std::any_of(first, end, is_open);
    });
    if (hint != NO_CODE) batches.of({hint});

    // Possibilities win ties, and most small positions have one that splits them perfectly.
    const bool possibles_first = position.listed && !position.only_possible_guesses() &&
                                 position.size <= std::min<uint32_t>(board.guess_count / 8, board.responses);
    if (possibles_first) batches.of(position.codes);
    for (Goal* goal = first; goal != end; ++goal)
        goal->unseen = best_conceivable(position, position.weights(), goal->measure, !possibles_first);
    if (std::any_of(first, end, is_open)) batches.of_all_allowed();
}

}  // namespace mm
