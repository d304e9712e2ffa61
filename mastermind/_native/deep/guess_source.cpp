// What both kinds of source share, and the exact answer for sets that one guess nearly solves.
#include "deep/guess_source.hpp"

namespace mm {

void GuessSource::respond(Guess guess, const Set& set, Response* out) const {
    Secrets secrets(board, codes_of(set).data(), set.size);
    secrets.respond(guess.code, [&](auto* responses) { std::copy_n(responses, set.size, out); });
}

std::vector<Code> GuessSource::codes_of(const Set& set) const {
    std::vector<Code> chosen(set.size);
    for (uint32_t i = 0; i < set.size; ++i) chosen[i] = codes[set.items[i]];
    return chosen;
}

// Only the guesses of the clues matter to symmetry, so the new clues carry no response.
Position GuessSource::position_of(const Set& set, const Path& path) const {
    Position position = Position::subset_of(path.root, codes_of(set));
    for (const Path* step = &path; step->before; step = step->before) position.clues.push_back({step->guess, 0});
    return position;
}

// For n codes, a possibility that tells all the others apart gives the total 2n - 1, which is the least of any set. If
// there is none, the total is at least 2n, and a possibility that leaves a single pair reaches that.
Best best_possible(const Board& board, const std::vector<Code>& codes, Control& control) {
    const Cost size = Cost(codes.size());
    Secrets secrets(board, codes.data(), codes.size());
    std::vector<uint32_t> sizes(size_t(board.responses));
    Best best{NO_CODE, {}};
    WorkMeter meter(control);
    for (Code guess : codes) {
        meter.spend(codes.size() + sizes.size());
        secrets.count_parts(guess, sizes.data());
        const Cost parts = board.responses - std::count(sizes.begin(), sizes.end(), 0u);
        if (parts == size) return {guess, {2 * size - 1, 2}};
        if (parts == size - 1 && !best.bound.exact()) best = {guess, {2 * size, 3}};
    }
    return best;
}

std::map<Response, Position> parts_of(const Position& position, Code guess, Control& control) {
    std::map<Response, Position> parts;
    std::vector<std::vector<Code>> codes = position.split(guess, {}, control, 1).codes;
    for (Response response = 0; response < position.board->win(); ++response)
        if (!codes[response].empty())
            parts[response] = Position::part_of(position, {guess, response}, std::move(codes[response]));
    return parts;
}

Colors played_colors(const Board& board, const Path& path) {
    Colors played = path.root.played_colors();
    for (const Path* step = &path; step->before; step = step->before) add_colors(board, step->guess, played);
    return played;
}

}  // namespace mm
