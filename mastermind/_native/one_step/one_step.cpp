// The choosers that look one guess ahead.
//
// With a built-in measure they call `rank_guesses`, or `Pool::search` if the user gave a pool of guesses. With a user's
// cost function they hold a `Tournament`. If a deadline may cut the search short, hill climbing on a sample of the
// possibilities first finds a guess to fall back on, and the choice says whether the search was complete.
#include <algorithm>
#include <optional>
#include <stdexcept>

#include "one_step/chooser.hpp"
#include "one_step/multiset_search.hpp"
#include "one_step/pool.hpp"
#include "one_step/rank.hpp"
#include "one_step/tournament.hpp"

namespace mm {
namespace {

constexpr uint32_t SAMPLE = 4096;        // possibilities on which hill climbing compares guesses
constexpr int CLIMBS = 24, STARTS = 32;  // each climb starts from the best of STARTS random possibilities
constexpr double CLIMB_SHARE = 0.5;      // of the time that is left
// A complete search scores at least this many pairs of guess and possibility in a second.
constexpr double MULTISET_PAIRS_A_SECOND = 2e9, TABLE_PAIRS_A_SECOND = 2e8;

class First : public Chooser {
    Choice choose(const Position& position, Control& control, int) override {
        return {position.listed ? position.codes[0] : position.first(1, control)[0], true};
    }
};

// The allowed guesses that differ from `code` by one changed peg or by two exchanged pegs.
std::vector<Code> neighbors(const Position& position, Code code, Control& control) {
    const Board& board = *position.board;
    std::vector<Code> found;
    WorkMeter meter(control);
    auto add = [&](const Pegs& pegs) {
        meter.spend(position.from_list ? position.size : 100);
        if (const Code guess = board.pack(pegs); guess != NO_CODE && position.allows(guess)) found.push_back(guess);
    };
    for (int slot = 0; slot < board.slots; ++slot) {
        for (int other = 0; other < slot; ++other) {
            Pegs pegs = board.unpack(code);
            std::swap(pegs[slot], pegs[other]);
            add(pegs);
        }
        Pegs pegs = board.unpack(code);
        for (int color = 0; color < board.colors; ++color) pegs[slot] = uint8_t(color), add(pegs);
    }
    return found;
}

// Climbs from several starts to a local optimum, and keeps the best so far in `best`, so that a timeout loses nothing.
// A guess that splits the sample also splits the whole position.
void hill_climb(const Position& position, const Tournament::Pick& pick, Control& control, Code& best) {
    const Board& board = *position.board;
    const double reserve = control.seconds_left() * (1 - CLIMB_SHARE);
    Stream stream{0};
    std::vector<Code> codes = position.size <= SAMPLE ? position.first(SAMPLE, control) : std::vector<Code>();
    // Draws by weight would be slow, and could all give the same code. So they are even, and heavy codes are added.
    for (WorkMeter meter(control); codes.size() < std::min(position.size, SAMPLE); meter.spend(5000))
        codes.push_back(position.listed ? position.codes[stream.below(position.size)] : position.pick(stream));
    const uint32_t heavy = position.weight() / SAMPLE;
    for (size_t i = 0; board.is_weighted() && i < position.size; ++i)
        if (board.weight_of(position.codes[i]) > heavy) codes.push_back(position.codes[i]);
    std::sort(codes.begin(), codes.end());
    codes.erase(std::unique(codes.begin(), codes.end()), codes.end());
    const Position sample = Position::of_list(board, std::move(codes), 0);

    Tournament optima(sample, pick, control, 1);
    for (int round = 0; round < CLIMBS && (!round || control.seconds_left() > reserve); ++round) {
        Tournament path(sample, pick, control, 1);
        std::vector<Code> starts(STARTS);
        for (Code& start : starts) start = sample.pick(stream);
        path.enter(starts);
        Code here = NO_CODE;
        // A user's cost function need not be consistent and could lead in a circle, so the steps are limited.
        for (int steps = 4 * board.slots; steps && path.finish() != here; --steps) {
            here = path.leader();
            if (!round) best = here;
            path.enter(neighbors(position, here, control));
            control.check();
        }
        optima.enter({here});
        best = optima.finish();
    }
}

class OneStep : public Chooser {
public:
    OneStep(const Measure* measure, Judge judge, void* context, const std::vector<Code>* pool)
        : measure_(measure), judge_(judge), context_(context) {
        if (pool) pool_.emplace(*pool);
    }

    bool wants_all_workers(const Position&) const override { return judge_; }
    bool plays_first_of_two() const override { return ranks(); }

    Choice choose(const Position& position, Control& control, int workers) override {
        const Board& board = *position.board;
        if (position.size == 1 && !position.listed) return {board.code_at(0), true};
        if (position.size == 1 || (position.size == 2 && position.listed && plays_first_of_two()))
            return {std::min(position.codes.front(), position.codes.back(),
                             [&](Code a, Code b) { return board.precedes(a, b); }),
                    true};

        const Tournament::Pick pick = [&](const uint32_t* sizes, size_t rows) {
            return best_row(sizes, rows, board.responses);
        };
        Code best = NO_CODE, climbed = NO_CODE;
        Ranking ranking(1);
        std::optional<Tournament> tournament;
        try {
            if (!pool_ && may_be_late(position, control)) hill_climb(position, pick, control, climbed);
            if (ranks()) {
                rank_guesses(position, *measure_, climbed, ranking, control, workers);
                best = ranking.threshold().code;
            } else if (measure_ && !board.is_weighted() && !board.hard) {
                pool_->search(position, *measure_, best, control, workers);
            } else {
                tournament.emplace(position, pick, control, workers);
                if (!pool_) tournament->enter_all_allowed();
                else tournament->enter(board.hard ? pool_->obeying_hints(position) : pool_->guesses);
                best = tournament->finish();
            }
            return {best != NO_CODE ? best : position.first(1, control)[0], true};  // a pool may split nothing
        } catch (const TimeUp&) {
            if (ranking.threshold().code != NO_CODE) return {ranking.threshold().code, false};
            if (best != NO_CODE) return {best, false};
            if (climbed != NO_CODE) return {climbed, false};
            Stream stream{0};
            return {tournament && tournament->leader() != NO_CODE ? tournament->leader() : position.pick(stream),
                    false};
        }
    }

private:
    bool ranks() const { return !judge_ && !pool_; }

    bool may_be_late(const Position& position, const Control& control) const {
        const Board& board = *position.board;
        const double pairs =
            double(position.size) * (board.only_possible_guesses() ? position.size : board.guess_count);
        const double rate = ranks() && MultisetSearch::suits(position) ? MULTISET_PAIRS_A_SECOND : TABLE_PAIRS_A_SECOND;
        return control.has_deadline() && pairs > control.seconds_left() * rate;
    }

    size_t best_row(const uint32_t* sizes, size_t rows, int width) const {
        if (judge_) {
            int64_t row = call_python([&] { return judge_(context_, sizes, rows); });
            if (row < 0 || size_t(row) >= rows) throw Stopped();
            return size_t(row);
        }
        Ranked best{std::numeric_limits<Cost>::max(), 0};
        for (size_t row = 0; row < rows; ++row, sizes += width) {
            const uint32_t won = sizes[width - 1];
            best = std::min(best, {Ranked::key_of(measure_->of(sizes, width, best.cost()), won), row, won});
        }
        return size_t(best.code);
    }

    const Measure* measure_;
    Judge judge_;
    void* context_;
    std::optional<Pool> pool_;
};

}  // namespace

void refuse_max_guesses(int max_guesses) {
    throw std::domain_error("no strategy finds every possible secret within max_guesses=" +
                            std::to_string(max_guesses));
}

std::unique_ptr<Chooser> first_chooser() { return std::make_unique<First>(); }

std::unique_ptr<Chooser> measure_chooser(const std::string& measure, const std::vector<Code>* pool) {
    return std::make_unique<OneStep>(&Measure::named(measure), nullptr, nullptr, pool);
}

std::unique_ptr<Chooser> judge_chooser(Judge judge, void* context, const std::vector<Code>* pool) {
    return std::make_unique<OneStep>(nullptr, judge, context, pool);
}

}  // namespace mm
