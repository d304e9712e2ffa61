// The scout that keeps no table: it walks over the guesses that symmetry leaves, and scores each anew.
//
// That suits the start of a game, where symmetry leaves few, and boards whose guesses are too many for
// a table. It hands over to a table as soon as one fits.
#include "board/guesses.hpp"
#include "deep/shortlist.hpp"
#include "deep/table.hpp"

namespace mm {
namespace {

constexpr uint32_t ROOMY = 4;        // codes for each response; up to here the best guess has no crowded part
constexpr size_t FEW_OPENINGS = 16;  // these are scored sooner than a table of the whole board is made

class Walker : public Scout {
public:
    Walker(const Board& rules, std::vector<Code> possibilities, size_t table_bytes, uint32_t table_size)
        : Scout(rules, std::move(possibilities), rules.branching()), table_bytes_(double(table_bytes)),
          table_size_(table_size) {}

    Known survey(const Set& set, const Path& path, Control& control) const override {
        const Position position = position_of(set, path);
        if (set.size <= uint32_t(branching))
            if (Known known = best_possible(board, position.codes, control).known; known.exact()) return known;
        if (set.size <= ROOMY * uint32_t(branching) || set.size > table_size_) return survey_parts(position, control);
        Cost least = IMPOSSIBLE;
        weigh_all(position, control, [&](Code, Cost floor) { least = std::min(least, floor); });
        return {least, 0};
    }

    std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const override {
        std::vector<Guess> found;
        weigh_all(position_of(set, path), control, [&](Code guess, Cost floor) {
            if (floor < budget) found.push_back({guess});
        });
        return found;
    }

    std::unique_ptr<Scout> narrow(const Set& set, const Path& path, size_t tries, Control& control) const override {
        if (set.size > table_size_) return nullptr;
        if (tries < FEW_OPENINGS && set.size == board.size && board.listed_secrets().empty()) return nullptr;
        std::vector<Code> chosen = codes_of(set);
        Columns others(board, chosen, played_colors(board, path));
        if (Table::bytes(board, set.size, others.most()) > table_bytes_) return nullptr;
        auto add = [&](Code guess) { others.add(guess, board.responses); };
        if (others.most() && board.guess_count <= MANY_GUESSES)
            for (Code guess : board.all_guesses()) add(guess);
        else if (others.most()) GuessWalk(Position::of_list(board, chosen, 0), true, control).each(add);
        return std::make_unique<Table>(board, std::move(chosen), branching, others, control);
    }

private:
    // The floor of table.hpp without its crowding, from the far quicker search for the most parts. No guess
    // has more, and one with as many is possible only if this one is. The floor is met if each part has a
    // code that tells all the others apart.
    Known survey_parts(const Position& position, Control& control) const {
        const Ranked best = best_guesses(position, most_parts_, 1, control)[0];
        const Cost floor = 2 * Cost(position.size) + best.cost() - best.possible();
        if (position.size > ROOMY * uint32_t(branching)) return {floor, 0};
        for (const std::vector<Code>& part : position.split(best.code, {}, control, 1).codes)
            if (part.size() > 2 && best_possible(board, part, control).known.worst != 2) return {floor, 0};
        return {floor, best.cost() ? 3 : 2};
    }

    template <class Take>
    void weigh_all(const Position& position, Control& control, Take take) const {
        Secrets secrets(board, position.codes.data(), position.size);
        std::vector<uint32_t> sizes(size_t(board.responses));
        Pulse pulse(control);
        GuessWalk(position, true, control).each([&](Code guess) {
            pulse.spend(position.size + sizes.size());
            secrets.tally(guess, sizes.data());
            Cost floor = position.size;
            for (Response response = 0; response < board.win(); ++response)
                floor += floor_by_size(sizes[response], branching);
            take(guess, floor);
        });
    }

    const double table_bytes_;
    const uint32_t table_size_;
    const Measure& most_parts_ = Measure::named("most_parts");
};

}  // namespace

std::unique_ptr<Scout> walking_scout(const Board& board, std::vector<Code> codes, size_t table_bytes,
                                     uint32_t table_size) {
    return std::make_unique<Walker>(board, std::move(codes), table_bytes, table_size);
}

}  // namespace mm
