// Both jobs are one walk over the sorted games, which keeps the positions that the next game shares.
#include "deep/review.hpp"

#include <cmath>
#include <numeric>

namespace mm {
namespace {

constexpr size_t NO_ROW = ~size_t(0);

struct Game {
    const LogRow *first, *end;
    size_t length() const { return size_t(end - first); }
};

bool is_before(const LogRow& a, const LogRow& b) {
    return a.guess != b.guess ? a.guess < b.guess : a.response < b.response;
}

size_t shared_clues(const Game& a, const Game& b) {
    auto same = [](const LogRow& x, const LogRow& y) { return x.guess == y.guess && x.response == y.response; };
    return size_t(std::mismatch(a.first, a.end, b.first, b.end, same).first - a.first);
}

std::vector<Game> sorted_games(const std::vector<LogRow>& rows, Control& control) {
    std::vector<Game> games;
    for (const LogRow& row : rows) {
        if (!row.turn || games.empty()) games.push_back({&row, &row});
        ++games.back().end;
    }
    WorkMeter meter(control);
    std::sort(games.begin(), games.end(), [&](const Game& a, const Game& b) {
        return meter.spend(20), std::lexicographical_compare(a.first, a.end, b.first, b.end, is_before);
    });
    return games;
}

// Calls `visit(row, position, twin)` with each row and the position before it, up to any contradiction. `twin` is the
// row that was last visited with the same clues before it, or NO_ROW.
template <class Visit>
void walk(const Board& board, const std::vector<LogRow>& rows, Control& control, Visit visit) {
    const std::vector<Game> games = sorted_games(rows, control);
    std::vector<Position> positions{Position::whole(board)};  // by turn
    std::vector<size_t> twins{NO_ROW};
    WorkMeter meter(control);
    for (size_t index = 0; index < games.size(); ++index) {
        const Game& game = games[index];
        const size_t shared = index + 1 < games.size() ? shared_clues(game, games[index + 1]) : 0;
        for (size_t turn = 0; turn < game.length(); ++turn, meter.spend(2000)) {
            if (turn == positions.size()) {
                const LogRow& last = game.first[turn - 1];
                const Clue clue{last.guess, Response(last.response)};
                const Position& before = positions.back();
                positions.push_back(last.guess == NO_CODE ? before : before.narrow({clue}, control));
                twins.push_back(NO_ROW);
                if (turn > shared + 1) positions[turn - 1] = Position();  // or a long game would fill the memory
            }
            if (!positions[turn].size) break;
            const size_t row = size_t(game.first - rows.data()) + turn;
            visit(row, positions[turn], twins[turn]);
            twins[turn] = row;
        }
        positions.resize(std::min(positions.size(), shared + 1));
        twins.resize(positions.size());
    }
}

}  // namespace

void replay_log(const Board& board, const std::vector<LogRow>& rows, Replayed* out, Control& control) {
    struct Split {
        std::vector<uint32_t> sizes, weights;
    } opening, later;  // the first guess is by far the slowest to count
    control.count_to(rows.size());
    walk(board, rows, control, [&](size_t row, const Position& position, size_t twin) {
        control.advance(1);
        const LogRow& played = rows[row];
        if (played.guess == NO_CODE) {
            out[row] = {0, position.size, position.weight(), true, false};
            return;
        }
        const bool same_guess = twin != NO_ROW && rows[twin].guess == played.guess;
        if (same_guess && rows[twin].response == played.response) return void(out[row] = out[twin]);
        Split& split = played.turn ? later : opening;
        if (played.turn || !same_guess) {
            split.sizes = position.count_parts({played.guess}, control, 1);
            split.weights = board.is_weighted() ? position.weigh_parts({played.guess}, control, 1) : split.sizes;
        }
        const double whole = std::accumulate(split.weights.begin(), split.weights.end(), 0.0);
        double sum = 0;
        for (uint32_t weight : split.weights) sum += weight ? weight * std::log2(whole / weight) : 0;
        auto fits = [&](const LogRow& clue) {
            return clue.guess == NO_CODE || board.score(clue.guess, played.guess) == clue.response;
        };
        out[row] = {sum / whole, split.sizes[played.response], split.weights[played.response],
                    position.allows(played.guess), std::all_of(&played - played.turn, &played, fits)};
    });
}

void prove_log(Deep& deep, const std::vector<LogRow>& rows, const uint8_t* wanted, double seconds, Proof* out,
               Control& control, int workers) {
    walk(deep.engine().board, rows, control, [&](size_t row, const Position& position, size_t twin) {
        if (!wanted[row]) return;
        const Code guess = rows[row].guess;
        Proof proof = twin == NO_ROW ? Proof{} : out[twin];
        if (proof.least && rows[twin].guess == guess) return void(out[row] = proof);
        deep.check_size(position, NO_CODE, control);
        control.limit_time(seconds);
        try {
            Search search(deep.engine(), position, control, workers);
            if (!proof.least) {
                const Best best = search.choose(UNLIMITED).value();
                proof.least = best.bound.lower, proof.best = best.guess;
            }
            proof.own = guess == proof.best || guess == NO_CODE ? proof.least : search.total_with(guess);
            out[row] = proof;
        } catch (const TimeUp&) {}
        control.limit_time(HUGE_VAL);
    });
}

}  // namespace mm
