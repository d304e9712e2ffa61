// The `GuessSource` without a table: it walks over the guesses that symmetry leaves, and scores each one anew.
//
// That suits the start of a game, where symmetry leaves few guesses, and boards with too many guesses for a table. The
// search changes to a table as soon as one fits.
#include "board/guesses.hpp"
#include "deep/shortlist.hpp"
#include "deep/table.hpp"

namespace mm {
namespace {

constexpr uint32_t SMALL_PARTS =
    threshold(4, 1);  // codes for each response; up to this, the best guess seldom has overflow

class Walker : public GuessSource {
public:
    Walker(const Board& rules, std::vector<Code> possibilities, size_t table_bytes, uint32_t table_size)
        : GuessSource(rules, std::move(possibilities), rules.branching()), table_bytes_(table_bytes),
          table_size_(table_size) {}

    Bound quick_bound(const Set& set, const Path& path, Control& control) const override {
        const Position position = position_of(set, path);
        if (set.size <= uint32_t(branching))
            if (Bound bound = best_possible(board, position.codes, control).bound; bound.exact()) return bound;
        if (set.size <= SMALL_PARTS * uint32_t(branching) || set.size > table_size_)
            return bound_by_part_count(set, position, control);
        Cost least = IMPOSSIBLE;
        bound_each_guess(set, position, control, [&](Code, Cost lower_bound) { least = std::min(least, lower_bound); });
        return {least, 0};
    }

    std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const override {
        std::vector<Guess> found;
        bound_each_guess(set, position_of(set, path), control, [&](Code guess, Cost lower_bound) {
            if (lower_bound < budget) found.push_back({guess});
        });
        return found;
    }

    std::unique_ptr<GuessSource> specialize(const Set& set, const Path& path, bool, Control& control) const override {
        if (set.size > table_size_) return nullptr;
        if (auto source = make_multiset_source(set, table_bytes_, control)) return source;
        const bool has_few_openings =
            set.size == board.size && board.can_swap_unplayed_colors() && !path.root.from_list;
        if (has_few_openings) return nullptr;
        std::vector<Code> chosen = codes_of(set);
        Columns others(board, chosen, played_colors(board, path));
        if (Table::bytes(board, set.size, others.most()) > double(table_bytes_)) return nullptr;
        Position position = Position::of_list(board, chosen, 0);  // without clues, whose symmetries parts lack
        position.hints = hints_of(board, path);
        auto add = [&](Code guess) { others.add(guess, board.responses); };
        if (others.most()) GuessWalk(position, board.guess_count > MANY_GUESSES, control).each(add);
        return std::make_unique<Table>(board, std::move(chosen), branching, others, control);
    }

private:
    // The lower bound of table.hpp without its overflow term, from the much quicker one-step search for the most parts.
    // No guess makes more parts than that search's guess, and a guess with equally many is a possibility only if that
    // guess is. The bound is exact if each part has a code that tells all its other codes apart.
    Bound bound_by_part_count(const Set& set, const Position& position, Control& control) const {
        const Ranked best = best_guesses(position, most_parts_, 1, control)[0];
        if (board.is_weighted()) {  // at best, the heaviest code is the guess, and the next heaviest lead the parts
            const Cost parts = weight(set) - best.cost();  // the cost by `most_parts` is the weight minus the parts
            const Set followers{this, set.items + parts, uint32_t(set.size - parts)};
            return {2 * weight(set) - weights[set.items[0]] + weight(followers), 0};
        }
        const Cost lower_bound = 2 * Cost(position.size) + best.cost() - best.possible();
        if (position.size > SMALL_PARTS * uint32_t(branching)) return {lower_bound, 0};
        for (const std::vector<Code>& part : position.split(best.code, {}, control, 1).codes)
            if (part.size() > 2 && best_possible(board, part, control).bound.worst != 2) return {lower_bound, 0};
        return {lower_bound, best.cost() ? 3 : 2};
    }

    // Calls `take` with each guess and the lower bound that its part sizes give.
    template <class Take>
    void bound_each_guess(const Set& set, const Position& position, Control& control, Take take) const {
        Secrets secrets(board, codes_of(set).data(), set.size);
        std::vector<uint32_t> sizes(size_t(board.responses));
        Partition partition(set);
        WorkMeter meter(control);
        GuessWalk(position, true, control).each([&](Code guess) {
            meter.spend(position.size + sizes.size());
            if (board.is_weighted()) {
                partition.count({guess});
                return take(guess, partition.bound_by_weight().lower);
            }
            secrets.count_parts(guess, sizes.data());
            Cost lower_bound = position.size;
            for (Response response = 0; response < board.win(); ++response)
                lower_bound += lower_bound_by_size(sizes[response], branching);
            take(guess, lower_bound);
        });
    }

    const size_t table_bytes_;
    const uint32_t table_size_;
    const Measure& most_parts_ = Measure::named("most_parts");
};

}  // namespace

std::unique_ptr<GuessSource> make_walker(const Board& board, std::vector<Code> codes, size_t table_bytes,
                                         uint32_t table_size) {
    return std::make_unique<Walker>(board, std::move(codes), table_bytes, table_size);
}

}  // namespace mm
