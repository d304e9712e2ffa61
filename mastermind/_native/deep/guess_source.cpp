// What all kinds of source share, and the exact answer for sets that one guess nearly solves.
#include "deep/guess_source.hpp"

#include "platform/compiler.hpp"

namespace mm {

GuessSource::GuessSource(const Board& rules, std::vector<Code> possibilities, int most_parts)
    : board(rules), codes(std::move(possibilities)), branching(std::max(most_parts, 1)) {
    if (!board.is_weighted()) return;
    for (Code code : codes) weights.push_back(board.weight_of(code));
    for (size_t room = 1, depth = 1; depths.size() < codes.size(); room *= size_t(branching), ++depth)
        depths.resize(std::min(depths.size() + room, codes.size()), uint32_t(depth));
}

Cost GuessSource::weight(const Set& set) const {
    Cost sum = weights.empty() ? set.size : 0;
    for (uint32_t i = 0; !weights.empty() && i < set.size; ++i) sum += weights[set.items[i]];
    return sum;
}

Cost GuessSource::lower_bound_by_weight(const Set& set, int left) const {
    const Cost by_size = lower_bound_by_size(set.size, branching, left);
    if (weights.empty() || by_size >= IMPOSSIBLE) return by_size;
    Cost total = 0;
    for (uint32_t i = 0; i < set.size; ++i) total += Cost(weights[set.items[i]]) * depths[i];
    return total;
}

std::vector<Code> GuessSource::codes_of(const Set& set) const {
    std::vector<Code> chosen(set.size);
    for (uint32_t i = 0; i < set.size; ++i) chosen[i] = codes[set.items[i]];
    return chosen;
}

Position GuessSource::position_of(const Set& set, const Path& path) const {
    std::vector<Clue> more;
    for (const Path* step = &path; step->before; step = step->before) more.insert(more.begin(), step->clue);
    std::vector<Code> chosen = codes_of(set);
    if (board.is_weighted()) std::sort(chosen.begin(), chosen.end());
    return Position::part_of(path.root, more, std::move(chosen));
}

// A symmetry turns any strategy that opens with one guess into one that opens with its image.
void GuessSource::drop_symmetric(const Set& set, const Path& path, std::vector<Guess>& guesses,
                                 Control& control) const {
    constexpr size_t WORTH_SYMMETRY = threshold(12, 2);
    if (guesses.size() < WORTH_SYMMETRY || !board.has_symmetric_guesses()) return;
    const Position position = position_of(set, path);
    Symmetry symmetry = position.symmetry();
    symmetry.find_relabelings();
    WorkMeter meter(control);
    auto is_repeated = [&](Guess guess) {
        meter.spend(50);
        return !symmetry.is_first(board.unpack(guess.code));
    };
    guesses.erase(std::remove_if(guesses.begin(), guesses.end(), is_repeated), guesses.end());
    meter.spend(symmetry.relabeling_count() * (500 + 20 * guesses.size()));  // to find each, and to try it on these
}

void Partition::count(Guess guess) {
    if (guess.column != Guess::NO_COLUMN) {
        set_.source->read_column(guess.column, set_, responses.data());
    } else {
        if (!secrets_) secrets_.emplace(set_.source->board, set_.source->codes_of(set_).data(), set_.size);
        secrets_->respond(guess.code, [&](auto* each) { std::copy_n(each, set_.size, responses.data()); });
    }
    for (Response response : *this) sizes[response] = 0;
    // Listing a response while counting would make the address of a store wait for a count, which stalls the loop.
    size_t parts = 0;
    for (size_t start = 0, size = set_.size; start < size; start += 64) {
        const Response* const some = &responses[start];
        uint64_t firsts = 0;
        for (size_t i = 0; i < std::min<size_t>(size - start, 64); ++i) firsts |= uint64_t(!sizes[some[i]]++) << i;
        for (; firsts; firsts &= firsts - 1) seen_[parts++] = some[lowest_bit(firsts)];
    }
    parts_ = parts;
}

Bound Partition::bound_by_weight() {
    const Set& set = set_;
    const GuessSource& source = *set.source;
    const Response win = source.board.win();
    for (Response response : *this) sizes[response] = 0;
    Cost total = 0;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < set.size; ++i) {
        const uint32_t heavier = sizes[responses[i]]++;
        total += Cost(source.weights[set.items[i]]) * (source.depths[heavier] + (responses[i] != win));
        largest = std::max(largest, heavier + 1);
    }
    return {total, largest <= 2 ? 1 + int(largest) : 0};
}

// For n codes, a possibility that tells all the others apart gives the total 2n - 1, which is the least of any set. If
// there is none, the total is at least 2n, and a possibility that leaves a single pair reaches that.
Best best_possible(const Board& board, const std::vector<Code>& codes, Control& control) {
    const Cost size = Cost(codes.size());
    Secrets secrets(board, codes.data(), codes.size());
    std::vector<uint32_t> sizes(size_t(board.responses));
    Best best{NO_CODE, {}};
    Cost weight = 0;
    uint32_t heaviest = 0;
    for (Code code : codes) {
        weight += board.weight_of(code);
        heaviest = std::max(heaviest, board.weight_of(code));
    }
    WorkMeter meter(control);
    for (Code guess : codes) {
        if (board.weight_of(guess) < heaviest) continue;
        meter.spend(codes.size() + sizes.size());
        secrets.count_parts(guess, sizes.data());
        const Cost parts = board.responses - std::count(sizes.begin(), sizes.end(), 0u);
        if (parts == size) return {guess, {2 * weight - heaviest, 2}};
        if (parts == size - 1 && !board.is_weighted() && !best.bound.exact()) best = {guess, {2 * size, 3}};
    }
    return best;
}

std::map<Response, Position> parts_of(const Position& position, Code guess, Control& control) {
    std::map<Response, Position> parts;
    std::vector<std::vector<Code>> codes = position.split(guess, {}, control, 1).codes;
    for (Response response = 0; response < position.board->win(); ++response)
        if (!codes[response].empty())
            parts[response] = Position::part_of(position, Clue{guess, response}, std::move(codes[response]));
    return parts;
}

Colors played_colors(const Board& board, const Path& path) {
    Colors played = path.root.played_colors();
    for (const Path* step = &path; step->before; step = step->before) add_colors(board, step->clue.guess, played);
    return played;
}

Hints hints_of(const Board& board, const Path& path) {
    Hints hints = path.root.hints;
    for (const Path* step = &path; board.hard && step->before; step = step->before)
        hints.add(board.slots, board.unpack(step->clue.guess), step->clue.response);
    return hints;
}

}  // namespace mm
