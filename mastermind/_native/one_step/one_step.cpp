#include "one_step/one_step.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "one_step/multiset_search.hpp"
#include "one_step/rank.hpp"

namespace mm {
namespace {

constexpr uint32_t TIMED_SAMPLE = 4096;       // possibilities on which to climb before a search that may be late
constexpr uint32_t MOST_COMPARED = 100'000;   // guesses on a sample; where a board has more, hill climbing picks one
constexpr double CLIMBING_PAIRS = 1'000'000;  // of guess and possibility; after so many, no new climb starts
// A search scores at least this many pairs in a second.
constexpr double MULTISET_PAIRS_A_SECOND = 2e9, TABLE_PAIRS_A_SECOND = 2e8;

class First : public Chooser {
    Choice choose(const Position& position, Control& control, int) override {
        return {position.listed ? position.codes[0] : position.first(1, control)[0], true};
    }
};

bool may_be_late(const Position& position, bool has_measure, const Control& control) {
    if (!control.has_deadline()) return false;
    const double rate = has_measure && MultisetSearch::suits(position) ? MULTISET_PAIRS_A_SECOND : TABLE_PAIRS_A_SECOND;
    return double(position.size) * position.guess_count() > control.seconds_left() * rate;
}

bool has_one_code(const Position& sample) { return sample.codes.front() == sample.codes.back(); }

}  // namespace

OneStep::OneStep(const Board& board, const OneStepOptions& options)
    : possible_only_(options.possible_only), sample_(std::min(options.sample, MAX_LISTED)) {
    if (options.judges_rows && options.function.call) judge_ = options.function;
    else formula_.emplace(board, options.name, options.function, options.factors);
    if (options.pool) pool_.emplace(*options.pool);
}

Choice OneStep::choose(const Position& position, Control& control, int workers) {
    const Board& board = *position.board;
    if (position.size == 1 && !position.listed) return {board.code_at(0), true};
    if (position.size == 1 || (position.size == 2 && position.listed && plays_first_of_two()))
        return {std::min(position.codes.front(), position.codes.back(),
                         [&](Code a, Code b) { return board.precedes(a, b); }),
                true};

    std::optional<Position> own;
    const bool responses_matter = formula_ && formula_->has_factors();
    if (possible_only_ || (responses_matter && position.clues.empty())) {
        own = position;
        own->possible_only = possible_only_;
        own->responses_matter = responses_matter;
    }
    const Position& searched = own ? *own : position;
    return sample_ ? choose_on_sample(searched, control, workers) : search(searched, control, workers);
}

Choice OneStep::choose_on_sample(const Position& position, Control& control, int workers) const {
    const bool compares_all = pool_ || position.only_possible_guesses() || position.board->lists_guesses() ||
                              position.board->guess_count <= MOST_COMPARED;
    if (compares_all && position.size <= sample_) return search(position, control, workers);
    const Position sample = sample_of(position, sample_);
    Code best = sample.codes[0];
    if (has_one_code(sample)) return {best, false};
    if (compares_all) return {search(sample, control, workers).guess, false};
    try {
        climb(position, sample, CLIMBING_PAIRS, control, best);
    } catch (const TimeUp&) {
        // `best` is the best guess so far.
    }
    return {best, false};
}

Choice OneStep::search(const Position& position, Control& control, int workers) const {
    const Board& board = *position.board;
    const std::shared_ptr<const Measure> measure = measure_for(position);
    Code best = NO_CODE, climbed = NO_CODE;
    Ranking ranking(1);
    std::optional<Tournament> tournament;
    try {
        if (!pool_ && may_be_late(position, measure != nullptr, control)) {
            const Position sample = sample_of(position, TIMED_SAMPLE);
            if (has_one_code(sample)) climbed = sample.codes[0];
            else climb(position, sample, control.seconds_left() / 2 * TABLE_PAIRS_A_SECOND, control, climbed);
        }
        if (measure && !pool_) {
            rank_guesses(position, *measure, climbed, ranking, control, workers);
            best = ranking.threshold().code;
        } else if (measure && Pool::suits(position)) {
            pool_->search(position, *measure, best, control, workers);
        } else {
            tournament.emplace(position, pick_for(position, measure), control, workers);
            if (!pool_) tournament->enter_all_allowed();
            else tournament->enter(board.hard || position.possible_only ? pool_->allowed_in(position) : pool_->guesses);
            best = tournament->finish();
        }
        return {best != NO_CODE ? best : position.first(1, control)[0], true};  // a pool may split nothing
    } catch (const TimeUp&) {
        if (ranking.threshold().code != NO_CODE) return {ranking.threshold().code, false};
        if (best != NO_CODE) return {best, false};
        if (climbed != NO_CODE) return {climbed, false};
        Stream stream{0};
        return {tournament && tournament->leader() != NO_CODE ? tournament->leader() : position.pick(stream), false};
    }
}

// A guess that splits the sample also splits the whole position.
void OneStep::climb(const Position& position, const Position& sample, double pairs, Control& control,
                    Code& best) const {
    const Board& board = *position.board;
    WorkMeter meter(control);
    auto allows = [&](const Pegs& pegs) {
        meter.spend(position.from_list ? position.size : 100);
        const Code guess = board.pack(pegs);
        return guess != NO_CODE && position.allows(guess);
    };
    auto keep = [&](const Pegs& pegs) { best = board.pack(pegs); };
    hill_climb(sample, pick_for(sample, measure_for(sample)), allows, keep, pairs, control);
}

Pegs OneStep::climb_off_list(const Position& position, Control& control) const {
    const Board& board = *position.board;
    const Position sample = sample_of(position, sample_ ? sample_ : position.size);
    Pegs best = board.unpack(sample.codes[0]);
    auto allows = [&](Pegs pegs) {
        if (board.guesses_repeat()) return true;
        const auto end = pegs.begin() + board.slots;
        std::sort(pegs.begin(), end);
        return std::adjacent_find(pegs.begin(), end) == end;
    };
    auto keep = [&](const Pegs& pegs) { best = pegs; };
    try {
        if (!has_one_code(sample))
            hill_climb(sample, pick_for(sample, measure_for(sample)), allows, keep, CLIMBING_PAIRS, control);
    } catch (const TimeUp&) {
        // `best` is the best guess so far.
    }
    return best;
}

std::vector<Cost> OneStep::costs_of(const Position& position, const uint32_t* sizes, size_t rows) const {
    const size_t width = size_t(position.board->responses);
    const uint32_t whole = position.weight();
    for (const uint32_t* row = sizes; row != sizes + rows * width; row += width)
        if (std::accumulate(row, row + width, uint64_t(0)) != whole)
            throw std::invalid_argument("not the parts of this position");
    return costs_of(position, measure_for(position).get(), sizes, rows);
}

std::vector<Cost> OneStep::costs_of(const Position& position, const Measure* measure, const uint32_t* sizes,
                                    size_t rows) const {
    const int width = position.board->responses;
    if (judge_.call) {
        const std::vector<double> costs = judge_(sizes, rows * width, 0, rows);
        return std::vector<Cost>(costs.begin(), costs.end());
    }
    if (!measure) return formula_->costs_of(position, sizes, rows);
    std::vector<Cost> costs(rows);
    for (size_t row = 0; row < rows; ++row) costs[row] = measure->of(sizes + row * width, width);
    return costs;
}

// The cheapest row wins, then the one with the largest winning part, and then the first.
Pick OneStep::pick_for(const Position& position, std::shared_ptr<const Measure> measure) const {
    return [this, &position, measure](const uint32_t* sizes, size_t rows) {
        const int width = position.board->responses;
        const std::vector<Cost> costs = measure ? std::vector<Cost>() : costs_of(position, nullptr, sizes, rows);
        Ranked best{std::numeric_limits<Cost>::max(), NO_CODE};
        for (size_t row = 0; row < rows; ++row, sizes += width)
            best = std::min(best, {measure ? measure->of(sizes, width, best.key) : costs[row], row, sizes[width - 1]});
        return size_t(best.code);
    };
}

void refuse_max_guesses(int max_guesses) {
    throw std::domain_error("no strategy finds every possible secret within max_guesses=" +
                            std::to_string(max_guesses));
}

std::unique_ptr<Chooser> first_chooser() { return std::make_unique<First>(); }

}  // namespace mm
