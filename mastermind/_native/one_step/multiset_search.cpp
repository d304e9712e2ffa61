// Starts a multiset search: tries some possibilities for a cost to beat, and then runs the kernel on each thread. Each
// thread fills its own ranking, and merging them gives the same result in any order.
#include "one_step/multiset_search.hpp"

#include <cmath>
#include <mutex>

#include "board/kernel.hpp"
#include "one_step/rank.hpp"

namespace mm {
namespace {

// Possibilities; past this, trying them all first does not pay. The small-set filter relies on their having been tried.
constexpr uint32_t ALL_POSSIBLES_UP_TO = threshold(64, Families::FEW_CODES);
constexpr uint32_t SAMPLED_POSSIBLES = threshold(16, 3);
constexpr int FEW_SLOTS = 7;                             // with more, a multiset usually has thousands of arrangements
constexpr uint32_t MEAN_FILTER_FROM = threshold(17, 6);  // possibilities
constexpr uint32_t SKIP_SYMMETRIC_FROM =
    threshold(250, 12);                         // possibilities; 7×6's second moves get 3 to 7 times quicker
constexpr uint64_t WORTH_THREADS = 50'000'000;  // pairs of guess and possibility

// The mean filter pays where a multiset can have more than a block of arrangements.
bool wants_color_counts(const Position& position, const Measure& measure) {
    return (measure.is_largest_size() || measure.has_parabola()) && position.size >= MEAN_FILTER_FROM &&
           position.board->slots > 4;
}

}  // namespace

MultisetSearch::MultisetSearch(const Position& searched, const std::vector<uint32_t>& weights, const Measure& by,
                               bool done, Cost least, Control& job)
    : board(*searched.board), position(searched), measure(by), control(job), possibles_done(done), lower_bound(least),
      floor(board, by, weights), families(searched, weights, wants_color_counts(searched, by), job),
      alone(weights.empty() ? 0 : families.list.size()), symmetry(searched.symmetry()) {
    for (size_t index = 0; index < weights.size(); ++index)
        alone[families.places[index] >> 8] += floor.alone(weights[index]);
    if (position.size >= SKIP_SYMMETRIC_FROM) {
        symmetry.find_relabelings();
        skips_symmetric = symmetry.moves_slots();
    }
    if (board.slots > FEW_SLOTS && equate_slots()) skips_symmetric = true;
}

// Finds the slots whose pegs a guess may exchange because of the possibilities alone, and returns whether any slots
// are exchangeable. If each possibility has one color in both slots, the exchange changes no response. If all
// possibilities agree in each of the two, it changes the blacks of all alike, and so keeps the parts. But it may make a
// guess a possibility, or no longer one, and it gives the parts other responses.
bool MultisetSearch::equate_slots() {
    const bool may_shift = possibles_done && !measure.by_response();
    bool found = false;
    for (int slot = 1; slot < board.slots; ++slot) {
        for (int earlier = slot - 1; earlier >= 0; --earlier) {
            auto agrees = [&](Code code) { return board.peg(code, earlier) == board.peg(code, slot); };
            if ((may_shift && !board.peg(families.varying, earlier) && !board.peg(families.varying, slot)) ||
                std::all_of(position.codes.begin(), position.codes.end(), agrees)) {
                symmetry.equate_slots(earlier, slot);
                break;
            }
        }
        found |= symmetry.equal_slot(slot) >= 0;
    }
    return found;
}

bool MultisetCursor::make(uint64_t start, WorkMeter& meter) {
    const Board& board = search_.board;
    for (; passed_ < start; meter.spend(10))
        if (!advance()) return false;
    made_.planes.resize(board.occurrences());
    made_.list.reserve(LANES);
    for (; !made_.list.empty(); made_.list.pop_back())
        board.mark_occurrences(made_.list.back().first, made_.planes.data(), made_.list.size() - 1, 0);
    while (made_.list.size() < search_.task_size && advance()) {
        board.mark_occurrences(board.pack(sorted_), made_.planes.data(), made_.list.size(), 1);
        made_.list.push_back(board.multiset(board.pack(sorted_)));
    }
    list = made_.list.data(), holds = made_.planes.data(), lanes = first_lanes(made_.list.size());
    return lanes;
}

// Steps to the next sorted code whose colors symmetry allows.
bool MultisetCursor::advance() {
    const Board& board = search_.board;
    const int step = !board.guesses_repeat();
    int slot = passed_ ? board.slots - 1 : 0;
    for (int color = passed_ ? sorted_[slot] + 1 : 0;;) {
        if (color >= board.colors - step * (board.slots - 1 - slot)) {
            if (!slot) return sorted_.fill(uint8_t(board.colors - 1)), false;
            color = sorted_[--slot] + 1;
        } else if (const uint8_t before = search_.symmetry.before(color);
                   before != NO_COLOR && !std::count(sorted_.begin(), sorted_.begin() + slot, before)) {
            ++color;
        } else {
            sorted_[slot] = uint8_t(color);
            if (++slot == board.slots) return ++passed_, true;
            color += step;
        }
    }
}

void MultisetSearch::report(Code multiset) const {
    double total = count_multisets(board.colors, board.slots, board.guesses_repeat()), later = 0;
    for (int slot = 0; slot < board.slots; ++slot)
        later +=
            count_multisets(board.colors - 1 - board.peg(multiset, slot), board.slots - slot, board.guesses_repeat());
    control.report(uint64_t(std::max(total - later, 0.0)), uint64_t(total));
}

void rank_by_multisets(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                       int workers) {
    const Board& board = *position.board;
    const uint32_t size = position.size;
    Secrets secrets(board, position.codes.data(), size);
    const std::vector<uint32_t> weights = position.weights();
    auto offer = [&](Code guess) {
        uint32_t sizes[MAX_PEG_RESPONSES];
        secrets.count_parts(guess, sizes, weights.empty() ? nullptr : weights.data());
        const Cost cost = measure.of(sizes, board.responses, ranking.threshold().cost());
        const uint32_t won = sizes[board.win()];
        ranking.offer({Ranked::key_of(cost, won), guess, weights.empty() ? 0 : won});
    };
    if (hint != NO_CODE) offer(hint);

    // Possibilities win ties, and most small positions have one that splits them perfectly.
    const bool all_possibles = size <= ALL_POSSIBLES_UP_TO;
    const uint32_t tries = all_possibles ? size : SAMPLED_POSSIBLES;
    const Ranked perfect = best_conceivable(position, weights, measure, true);
    WorkMeter meter(control);
    for (uint32_t i = 0; i < tries; ++i, meter.spend(size)) {
        offer(position.codes[uint64_t(i) * size / tries]);
        const Ranked& best = ranking.threshold();
        if (all_possibles && !position.from_list && best.key == perfect.key && best.weight == perfect.weight) return;
    }
    const Ranked unseen = all_possibles ? best_conceivable(position, weights, measure, false) : perfect;
    if (ranking.threshold().key < unseen.key) return;

    // Kernels take different steps, so a fit to measured times is counted in place of their work.
    // With many slots, a multiset has so many arrangements that its bound spares few guesses.
    const size_t tried = board.slots > FEW_SLOTS ? board.guess_count : board.guess_count / 16;
    control.count_work(2 * (size + size_t(20)) * size_t(std::sqrt(board.guess_count)) + tried);
    MultisetSearch search(position, weights, measure, all_possibles, unseen.cost(), control);
    search.shared = uint64_t(size) * board.guess_count >= WORTH_THREADS;
    if (workers <= 1 || !search.shared) return kernel().search_multisets(search, ranking);

    // If multisets are few or expensive, threads take one at a time, although each then costs a whole block's
    // filtering.
    if (count_multisets(board.colors, board.slots, board.guesses_repeat()) < 8. * LANES * workers ||
        board.slots > FEW_SLOTS)
        search.task_size = 1;
    const Ranking start = ranking;
    std::mutex mutex;
    control.parallel(workers, [&] {
        Ranking own = start;
        std::exception_ptr time_up;
        try {
            kernel().search_multisets(search, own);
        } catch (const TimeUp&) {
            time_up = std::current_exception();
        }
        std::lock_guard<std::mutex> lock(mutex);
        for (const Ranked& guess : own.best()) ranking.offer(guess);
        if (time_up) std::rethrow_exception(time_up);
    });
}

}  // namespace mm
