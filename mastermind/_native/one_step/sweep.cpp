#include "one_step/sweep.hpp"

#include <mutex>

#include "board/kernel.hpp"

namespace mm {
namespace {

constexpr uint32_t ALL_POSSIBLES_UP_TO = 64;  // past this, trying each costs more than it saves
constexpr uint32_t SAMPLED_POSSIBLES = 16;
constexpr uint32_t CENSUS_FROM = 17;            // possibilities
constexpr uint32_t SKIP_SYMMETRIC_FROM = 250;   // which makes the second moves of 7×6 three to seven times quicker
constexpr uint64_t WORTH_THREADS = 50'000'000;  // pairs of guess and possibility

Ranked rank_guess(const Board& board, const Measure& measure, Secrets& secrets, Code guess) {
    uint32_t sizes[MAX_PEG_RESPONSES];
    secrets.tally(guess, sizes);
    return {Ranked::key_of(measure.of(sizes, board.responses), sizes[board.win()]), guess};
}

// The mean filter pays where a multiset can have more than a block of arrangements.
bool wants_census(const Position& position, const Measure& measure) {
    return (measure.largest || measure.has_bowl()) && position.size >= CENSUS_FROM && position.board->slots > 4;
}

}  // namespace

Sweep::Sweep(const Position& searched, const Measure& by, bool done, Cost least, Control& job)
    : board(*searched.board), position(searched), measure(by), control(job), possibles_done(done), floor(least),
      families(searched, wants_census(searched, by), job), symmetry(searched.symmetry()) {
    if (position.size >= SKIP_SYMMETRIC_FROM) {
        symmetry.find_relabelings();
        skips_symmetric = symmetry.moves_slots();
    }
}

bool Sweep::is_possible(Code guess) const {
    const std::vector<Code>& codes = position.codes;
    return position.given ? std::find(codes.begin(), codes.end(), guess) != codes.end()
                          : std::binary_search(codes.begin(), codes.end(), guess);
}

bool MultisetShare::make(uint64_t start, Pulse& pulse) {
    const Board& board = sweep_.board;
    for (; passed_ < start; pulse.spend(10))
        if (!advance()) return false;
    made_.planes.resize(board.holdings());
    made_.list.reserve(LANES);
    for (; !made_.list.empty(); made_.list.pop_back())
        board.mark_holdings(made_.list.back().first, made_.planes.data(), made_.list.size() - 1, 0);
    while (made_.list.size() < sweep_.ticket_size && advance()) {
        board.mark_holdings(board.pack(sorted_), made_.planes.data(), made_.list.size(), 1);
        made_.list.push_back(board.multiset(board.pack(sorted_)));
    }
    list = made_.list.data(), holds = made_.planes.data(), lanes = first_lanes(made_.list.size());
    return lanes;
}

// Steps to the next sorted code whose colors symmetry allows.
bool MultisetShare::advance() {
    const Board& board = sweep_.board;
    const int step = !board.guesses_repeat();
    int slot = passed_ ? board.slots - 1 : 0;
    for (int color = passed_ ? sorted_[slot] + 1 : 0;;) {
        if (color >= board.colors - step * (board.slots - 1 - slot)) {
            if (!slot) return sorted_.fill(uint8_t(board.colors - 1)), false;
            color = sorted_[--slot] + 1;
        } else if (const uint8_t before = sweep_.symmetry.before(color);
                   before != NO_COLOR && !std::count(sorted_.begin(), sorted_.begin() + slot, before)) {
            ++color;
        } else {
            sorted_[slot] = uint8_t(color);
            if (++slot == board.slots) return ++passed_, true;
            color += step;
        }
    }
}

void Sweep::report(Code multiset) const {
    double total = count_multisets(board.colors, board.slots, board.guesses_repeat()), later = 0;
    for (int slot = 0; slot < board.slots; ++slot)
        later +=
            count_multisets(board.colors - 1 - board.peg(multiset, slot), board.slots - slot, board.guesses_repeat());
    control.report(uint64_t(std::max(total - later, 0.0)), uint64_t(total));
}

void sweep_guesses(const Position& position, const Measure& measure, Code hint, Ranking& ranking, Control& control,
                   int workers) {
    const Board& board = *position.board;
    const uint32_t size = position.size;
    Secrets secrets(board, position.codes.data(), size);
    if (hint != NO_CODE) ranking.offer(rank_guess(board, measure, secrets, hint));

    // Possible codes win ties, and most small positions have one that splits perfectly.
    const bool all_possibles = size <= ALL_POSSIBLES_UP_TO;
    const uint32_t tries = all_possibles ? size : SAMPLED_POSSIBLES;
    const Cost perfect = Ranked::key_of(measure.floor(size, board.responses), true);
    Pulse pulse(control);
    for (uint32_t i = 0; i < tries; ++i, pulse.spend(size)) {
        ranking.offer(rank_guess(board, measure, secrets, position.codes[uint64_t(i) * size / tries]));
        if (all_possibles && !position.given && ranking.bar().key == perfect) return;
    }

    // One response never occurs, and the win is closed to the guesses that are not possible.
    Cost floor = measure.floor(size, std::max(board.responses - 1 - all_possibles, 1));
    if (ranking.bar().key < Ranked::key_of(floor, !all_possibles)) return;

    Sweep sweep(position, measure, all_possibles, floor, control);
    sweep.shared = uint64_t(size) * board.guess_count >= WORTH_THREADS;
    if (workers <= 1 || !sweep.shared) return kernel().sweep(sweep, ranking);

    // Few multisets, or dear ones, are handed out singly, though each then pays for a whole block's filter.
    if (count_multisets(board.colors, board.slots, board.guesses_repeat()) < 8. * LANES * workers ||
        board.slots > Shape::MAX_PEGS)
        sweep.ticket_size = 1;
    const Ranking start = ranking;
    std::mutex mutex;
    control.parallel(workers, [&] {
        Ranking own = start;
        std::exception_ptr time_up;
        try {
            kernel().sweep(sweep, own);
        } catch (const TimeUp&) {
            time_up = std::current_exception();
        }
        std::lock_guard<std::mutex> lock(mutex);
        for (const Ranked& guess : own.best()) ranking.offer(guess);
        if (time_up) std::rethrow_exception(time_up);
    });
}

}  // namespace mm
