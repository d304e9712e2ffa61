// Threads take the games in chunks, and the details are joined in order of chunk. Each game has its own random stream,
// so the record does not depend on the number of threads.
#include "play/games.hpp"

#include <algorithm>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>

#include "board/slab.hpp"
#include "play/halves.hpp"

namespace mm {
namespace {

constexpr uint64_t MAX_CHUNK = 16384;         // games that a thread takes at once
constexpr size_t BATCH = 32;                  // games that a player is given at once, unless each is long
constexpr uint32_t MAX_BATCHED = 1 << 16;     // random games count as short on boards of up to this many codes
constexpr size_t MAX_COUNT_BYTES = 32 << 20;  // for all threads' counts of secrets, unless one needs more

struct GameSetup {
    Stream stream;
    uint32_t secret;  // a rank
    int length;       // for the player to fill in
};

struct Move {
    Code guess;
    uint32_t remaining;
    int64_t nanoseconds;
};

Record empty_record() {
    Record record;
    record.by_length.resize(MAX_DEPTH + 2);
    record.others.resize(MAX_DEPTH + 2);
    return record;
}

// What one thread has played: the counts of all its games, and the details of its present chunk.
struct Log {
    const Board& board;
    const Detail detail;
    Record counts = empty_record(), details = {};

    void count_turn(int played, uint64_t others) {
        if (played > MAX_DEPTH)
            throw std::invalid_argument("a game took more than the limit of " + std::to_string(MAX_DEPTH) + " guesses");
        counts.others[played] += others;
    }

    // For a detail above GAMES. The moves of a game must come together and in order.
    void keep(const Move& move, Code secret) {
        details.remaining.push_back(move.remaining);
        if (detail == TIMES) return details.nanoseconds.push_back(move.nanoseconds);
        details.guesses.push_back(move.guess);
        details.responses.push_back(move.guess == secret ? board.win() : board.score(move.guess, secret));
    }
};

int64_t nanoseconds_since(Clock::time_point& last) {
    const auto start = std::exchange(last, Clock::now());
    return std::chrono::nanoseconds(last - start).count();
}

// Notes the moves of one game while it is played.
class Moves {
public:
    Moves(Code secret, Log& log) : log_(log), secret_(secret), timed_(log.detail == TIMES) {
        if (timed_) last_ = Clock::now();
    }

    Code secret() const { return secret_; }
    bool is_timed() const { return timed_; }

    // `earlier_seconds` is time that was spent on this move before the game began.
    void miss(Code guess, uint32_t remaining, float earlier_seconds = 0) {
        log_.count_turn(++misses_, remaining - 1);
        if (log_.detail > GAMES) keep(guess, remaining, earlier_seconds);
    }

    // Notes the winning move, and returns the length of the game.
    int win() {
        if (log_.detail > GAMES) keep(secret_, 1, 0);
        return misses_ + 1;
    }

private:
    void keep(Code guess, uint32_t remaining, float earlier_seconds) {
        log_.keep({guess, remaining, (timed_ ? nanoseconds_since(last_) : 0) + int64_t(earlier_seconds * 1e9)},
                  secret_);
        timed_ &= remaining > 1;
    }

    Log& log_;
    const Code secret_;
    bool timed_;
    int misses_ = 0;
    Clock::time_point last_;
};

// Hands out the games of a series to threads.
class Chunks {
public:
    Chunks(const Series& series, int workers)
        : series_(series), size_(std::clamp<uint64_t>(series.count / 16 / workers, 1, MAX_CHUNK)) {}

    uint64_t count() const { return series_.count / size_ + (series_.count % size_ != 0); }
    int threads(int workers) const { return int(std::min<uint64_t>(workers, count())); }

    // Calls `play` with the number of each chunk that this thread gets, its first game, and its end.
    template <class Play>
    void take(Play play) {
        for (uint64_t index; (index = next_++) < count();)
            play(index, series_.first + index * size_, series_.first + std::min(series_.count, (index + 1) * size_));
    }

private:
    const Series series_;
    const uint64_t size_;
    std::atomic<uint64_t> next_{0};
};

void add(std::vector<uint64_t>& sums, const std::vector<uint64_t>& more) {
    for (size_t index = 0; index < more.size(); ++index) sums[index] += more[index];
}

// Concatenates one field of all the logs into `whole`, and frees it in each log.
template <class T>
void gather(std::vector<Record>& logs, std::vector<T> Record::* field, Record& whole, Control& control) {
    size_t size = 0;
    for (const Record& log : logs) size += (log.*field).size();
    (whole.*field).reserve(size);
    for (Record& log : logs) {
        control.check();
        (whole.*field).insert((whole.*field).end(), (log.*field).begin(), (log.*field).end());
        log.*field = std::vector<T>();
    }
}

// `make_player` gives each thread a function that plays up to `batch` games.
template <class MakePlayer>
Record play_batches(const Board& board, const Series& series, Detail detail, size_t batch, Control& control,
                    int workers, MakePlayer make_player) {
    Chunks chunks(series, workers);
    std::vector<Record> logs(detail == COUNTS ? 0 : chunks.count());
    Record whole = empty_record();
    std::mutex mutex;
    control.count_to(series.count);
    control.parallel(chunks.threads(workers), [&] {
        auto player = make_player();
        Log log{board, detail};
        WorkMeter meter(control);
        chunks.take([&](uint64_t index, uint64_t first, uint64_t end) {
            for (; first < end; first += batch, meter.spend(200 * batch)) {
                GameSetup setups[BATCH];
                const size_t size = size_t(std::min<uint64_t>(batch, end - first));
                for (size_t game = 0; game < size; ++game)
                    setups[game].secret = draw_secret(board, series, first + game, setups[game].stream);
                player(setups, size, log, meter);
                for (size_t game = 0; game < size; ++game) {
                    ++log.counts.by_length[setups[game].length];
                    if (detail == COUNTS) continue;
                    log.details.secrets.push_back(board.code_at(setups[game].secret));
                    log.details.lengths.push_back(uint16_t(setups[game].length));
                }
                control.advance(size);
            }
            if (detail != COUNTS) logs[index] = std::exchange(log.details, {});
        });
        std::lock_guard<std::mutex> lock(mutex);
        add(whole.by_length, log.counts.by_length);
        add(whole.others, log.counts.others);
    });
    gather(logs, &Record::secrets, whole, control);
    gather(logs, &Record::lengths, whole, control);
    gather(logs, &Record::remaining, whole, control);
    gather(logs, &Record::nanoseconds, whole, control);
    gather(logs, &Record::guesses, whole, control);
    gather(logs, &Record::responses, whole, control);
    return whole;
}

// `make_player` gives each thread a function that plays one game and returns its length.
template <class MakePlayer>
Record play(const Board& board, const Series& series, Detail detail, size_t batch, Control& control, int workers,
            MakePlayer make_player) {
    return play_batches(board, series, detail, batch, control, workers, [&] {
        return [&, player = make_player()](GameSetup* setups, size_t count, Log& log, WorkMeter& meter) mutable {
            for (GameSetup* setup = setups; setup != setups + count; ++setup) {
                Moves moves(board.code_at(setup->secret), log);
                setup->length = player(*setup, moves, meter);
            }
        };
    });
}

size_t random_batch(const Board& board) { return board.size <= MAX_BATCHED ? BATCH : 1; }

Code next_guess(const Board& board, const Masks&, const MaskedGame& game) { return board.code_at(game.guess); }
Code next_guess(const Board&, const Halves& halves, const HalvedGame& game) { return halves.code_of(game.played); }

// Random play on `Masks` or `Halves`. `make_turn` gives each thread a function that plays one turn of a `Game`.
//
// Each step of a turn depends on the step before. So the games of a batch are interleaved, in rounds of one turn each.
// The processor then overlaps them, and no branch has to predict the end of a game. A round's games share its time.
template <class Game, class Tables, class MakeTurn>
Record play_on_bits(const Board& board, const Tables& tables, Code opening, const Series& series, Detail detail,
                    Control& control, int workers, MakeTurn make_turn) {
    const uint32_t first = opening == NO_CODE ? 0 : board.rank_of(opening);
    const size_t batch = random_batch(board), work = 50 + board.size / 64;  // `work` is that of one turn
    // With two possibilities left, a miss leaves only the other, so that turn is played only if its move is kept.
    const uint32_t fewest = detail > GAMES ? 1 : 3;

    return play_batches(board, series, detail, batch, control, workers, [&] {
        std::vector<Game> made;
        while (made.size() < std::min<uint64_t>(batch, series.count)) made.emplace_back(tables);
        return [&, turn = make_turn(), games = std::move(made), rounds = std::vector<std::array<Move, BATCH>>()](
                   GameSetup* setups, size_t count, Log& log, WorkMeter& meter) mutable {
            auto clock = detail == TIMES ? Clock::now() : Clock::time_point();
            size_t playing[BATCH], left = 0;
            for (size_t index = 0; index < count; ++index) {
                Game& game = games[playing[left] = index];
                game.secret = setups[index].secret, game.stream = setups[index].stream;
                game.guess = opening == NO_CODE ? game.stream.below(board.size) : first;
                setups[index].length = 1;
                left += game.guess != game.secret;
            }
            for (int round = 0; left; ++round) {
                meter.spend(work * left);
                if (detail > GAMES && size_t(round) == rounds.size()) rounds.emplace_back();
                for (size_t place = 0; detail == MOVES && place < left; ++place) {
                    const Game& game = games[playing[place]];
                    rounds[round][playing[place]].guess =
                        round ? next_guess(board, tables, game) : board.code_at(game.guess);
                }
                for (size_t place = 0; place < left; ++place) turn(games[playing[place]], !round);
                const size_t played = std::exchange(left, 0);
                const int64_t share = detail == TIMES ? nanoseconds_since(clock) / int64_t(played) : 0;
                for (size_t place = 0; detail > GAMES && place < played; ++place) {
                    Move& move = rounds[round][playing[place]];
                    move.remaining = games[playing[place]].remaining, move.nanoseconds = share;
                }
                uint64_t others = 0;
                for (size_t place = 0; place < played; ++place) {
                    const size_t index = playing[left] = playing[place];
                    const Game& game = games[index];
                    others += game.remaining - 1;
                    setups[index].length = round + 2 + !game.is_won();
                    left += !game.is_won() & (game.remaining >= fewest);
                }
                log.count_turn(round + 1, others);
            }
            for (size_t index = 0; detail > GAMES && index < count; ++index) {
                const Code secret = detail == MOVES ? board.code_at(setups[index].secret) : NO_CODE;
                for (int round = 0; round < setups[index].length - 1; ++round) log.keep(rounds[round][index], secret);
                log.keep({secret, 1, 0}, secret);
            }
        };
    });
}

// Finds the position after a first guess, under any rules. Every game scores all the secrets, so they are kept in
// blocks, which cuts the time to a third on a list of words.
class FirstTurns {
public:
    explicit FirstTurns(const Position& whole) : whole_(whole) {
        if (whole.listed) secrets_.emplace(*whole.board, whole.codes.data(), whole.size);
    }

    Position after(Clue clue, Control& control) {
        if (!secrets_) return whole_.narrow({clue}, control);
        selection_.set_all(whole_.size);
        std::vector<Code> codes;
        auto keep = [&](auto* responses) { return selection_.keep(responses, clue.response); };
        const size_t count = secrets_->respond(clue.guess, keep);
        selection_.collect(whole_.codes.data(), 0, count, codes);
        return Position::of_list(*whole_.board, std::move(codes), 1);
    }

private:
    const Position& whole_;
    std::optional<Secrets> secrets_;
    Selection selection_;
};

// Random play under any rules, by narrowing a `Position`.
Record play_on_lists(const Board& board, Code opening, const Series& series, Detail detail, Control& control,
                     int workers) {
    const Position whole = Position::whole(board);
    return play(board, series, detail, random_batch(board), control, workers, [&] {
        return [&, first_turns = FirstTurns(whole)](GameSetup& setup, Moves& moves, WorkMeter& meter) mutable {
            Code guess = opening == NO_CODE ? whole.pick(setup.stream) : opening;
            Position position;
            for (bool opens = true; guess != moves.secret(); opens = false) {
                const Clue clue{guess, board.score(guess, moves.secret())};
                meter.spend(opens ? whole.size : position.size);
                position = opens ? first_turns.after(clue, control) : position.narrow({clue}, control);
                guess = position.pick(setup.stream);
                moves.miss(clue.guess, position.size);
            }
            return moves.win();
        };
    });
}

// How many games have each secret.
std::vector<uint64_t> count_secrets(const Board& board, const Series& series, Control& control, int workers) {
    const uint64_t affordable = std::min<uint64_t>(MAX_COUNT_BYTES / sizeof(uint64_t), series.count / 4) / board.size;
    workers = int(std::clamp<uint64_t>(affordable, 1, workers));
    Chunks chunks(series, workers);
    std::vector<uint64_t> sums;
    std::mutex mutex;
    control.count_to(series.count);
    control.parallel(workers, [&] {
        std::vector<uint64_t> games(board.size);
        WorkMeter meter(control);
        chunks.take([&](uint64_t, uint64_t first, uint64_t end) {
            const Series own = series;  // a copy, which the compiler knows that `games` cannot overwrite
            Stream stream;
            for (uint64_t game = first; game < end; ++game) ++games[draw_secret(board, own, game, stream)];
            control.advance(end - first);
            meter.spend(5 * (end - first));
        });
        std::lock_guard<std::mutex> lock(mutex);
        if (sums.empty()) sums = std::move(games);
        else add(sums, games);
    });
    return sums;
}

// All games with the same secret are the same, so with more games than secrets it is enough to count the secrets. On
// 5x8 that is 40 times as quick as walking the tree for each game.
Record count_by_tree(const Board& board, const Nodes& nodes, const Series& series, Control& control, int workers) {
    const std::vector<uint64_t> by_secret = count_secrets(board, series, control, workers);
    Record record = empty_record();
    std::vector<uint64_t> below(MAX_DEPTH + 2);  // by depth: games won in subtrees whose parent is still to come
    WorkMeter meter(control);
    for (size_t index = nodes.size(); index--; meter.spend(30)) {
        const Node& node = nodes[index];
        const uint64_t won = node.wins ? by_secret[board.rank_of(node.guess)] : 0;
        const uint64_t passing = won + std::exchange(below[node.depth + 1], 0);
        record.by_length[node.depth + 1] += won;
        if (node.depth) record.others[node.depth] += passing * (node.size - 1);
        below[node.depth] += passing;
    }
    return record;
}

}  // namespace

uint32_t draw_secret(const Board& board, const Series& series, uint64_t game, Stream& stream) {
    stream = Stream::of(series.seed, game);
    if (series.every_secret) return uint32_t(game % board.size);
    // A given secret uses up the draw too. Otherwise random play would open with the secret that this seed draws.
    const uint32_t drawn = board.draw(stream);
    return series.ranks ? series.ranks[game - series.first] % board.size : drawn;
}

std::vector<Code> distinct_secrets(const Board& board, const Series& series, Control& control) {
    std::vector<uint64_t> drawn((board.size + 63) / 64);
    WorkMeter meter(control);
    for (uint64_t game = 0; game < series.count; ++game, meter.spend(50)) {
        Stream stream;
        uint32_t secret = draw_secret(board, series, series.first + game, stream);
        drawn[secret / 64] |= uint64_t(1) << secret % 64;
    }
    std::vector<Code> secrets;
    for (size_t word = 0; word < drawn.size(); ++word)
        for (uint64_t bits = drawn[word]; bits; bits &= bits - 1, meter.spend(50))
            secrets.push_back(board.code_at(uint32_t(word * 64 + lowest_bit(bits))));
    return secrets;
}

Record play_tree(const Board& board, const Nodes& nodes, const Series& series, Detail detail, Control& control,
                 int workers) {
    if (detail == COUNTS && series.count >= board.size) return count_by_tree(board, nodes, series, control, workers);
    // Every game that reaches a position is charged the time that choosing its guess took.
    return play(board, series, detail, BATCH, control, workers, [&] {
        return [&](GameSetup&, Moves& moves, WorkMeter&) {
            for (size_t index = 0; nodes[index].guess != moves.secret();) {
                const Code guess = nodes[index].guess;
                index = child(nodes, index, board.score(guess, moves.secret()));
                if (!index) throw std::invalid_argument("the tree does not reach a secret of these games");
                moves.miss(guess, nodes[index].size, moves.is_timed() ? nodes[index].seconds : 0);
            }
            return moves.win();
        };
    });
}

Record play_random(const Board& board, Code opening, const Series& series, Detail detail, Control& control,
                   int workers) {
    if (board.size == 1 || board.is_weighted() || (opening != NO_CODE && !board.has(opening)))
        return play_on_lists(board, opening, series, detail, control, workers);
    const Kernel& loops = kernel();
    if (Masks::pays_off(board, series.count)) {
        const Masks masks(board);
        return play_on_bits<MaskedGame>(board, masks, opening, series, detail, control, workers, [&] {
            return [&](MaskedGame& game, bool opens) { loops.random_turn(masks, game, opens); };
        });
    }
    if (!Halves::suit(board)) return play_on_lists(board, opening, series, detail, control, workers);
    const Halves halves(board);
    return play_on_bits<HalvedGame>(board, halves, opening, series, detail, control, workers, [&] {
        return [&, tables = EndingTables(halves)](HalvedGame& game, bool opens) mutable {
            loops.halved_turn(tables, game, opens);
        };
    });
}

}  // namespace mm
