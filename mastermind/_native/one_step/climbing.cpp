#include "one_step/climbing.hpp"

#include <algorithm>

namespace mm {
namespace {

constexpr int MOST_CLIMBS = 24;
// A climb starts from the best of so many random codes of the sample.
constexpr size_t FIRST_STARTS = 256, LATER_STARTS = 16;

// One code from each of `count` equal shares of the position's weight.
std::vector<Code> draw_evenly(const Position& position, uint32_t count, Stream& stream) {
    const Board& board = *position.board;
    const uint64_t weight = position.weight();
    std::vector<Code> codes;
    const Code* code = position.codes.data();
    uint64_t before = 0;  // the weight of the codes before `code`
    for (uint64_t share = 0; share < count; ++share) {
        const uint64_t start = share * weight / count, end = (share + 1) * weight / count;
        const uint32_t point = uint32_t(start) + stream.below(uint32_t(end - start));
        if (!board.is_weighted()) {
            codes.push_back(position.listed ? position.codes[point] : board.code_at(point));
            continue;
        }
        while (before + board.weight_of(*code) <= point) before += board.weight_of(*code++);
        codes.push_back(*code);
    }
    return codes;
}

class Climber {
public:
    Climber(const Position& sample, const Pick& pick, Control& control)
        : sample_(sample), board_(*sample.board), pick_(pick), table_(sample, control, 1) {}

    double pairs() const { return pairs_; }

    // The first guess must split the sample, and wins a tie.
    Pegs best_of(const std::vector<Pegs>& guesses) {
        const size_t responses = size_t(board_.responses);
        std::vector<size_t> entered;  // the leader so far, and then the guesses of a batch that split the sample
        std::vector<uint32_t> rows;
        for (size_t start = 0; start < guesses.size(); start += table_.width()) {
            const size_t count = std::min(table_.width(), guesses.size() - start);
            std::vector<Plane> blocks(blocks_for(count) * board_.slots);
            for (size_t i = 0; i < count; ++i)
                for (int slot = 0; slot < board_.slots; ++slot)
                    blocks[i / LANES * board_.slots + slot].lane[i % LANES] = guesses[start + i][slot];
            table_.fill({blocks.data(), count});
            for (size_t i = 0; i < count; ++i) {
                if (!table_.splits(i)) continue;
                entered.push_back(start + i);
                rows.resize(entered.size() * responses);
                table_.copy_sizes(i, &rows[rows.size() - responses]);
            }
            const size_t best = pick_(rows.data(), entered.size());
            rows = std::vector<uint32_t>(&rows[best * responses], &rows[best * responses] + responses);
            entered = {entered[best]};
        }
        pairs_ += double(guesses.size()) * (sample_.size + board_.responses);
        return guesses[entered[0]];
    }

private:
    const Position& sample_;
    const Board& board_;
    const Pick& pick_;
    ResponseTable table_;
    double pairs_ = 0;
};

// The guess itself, and then the allowed guesses that differ from it by one changed peg or two exchanged pegs.
std::vector<Pegs> neighbors(const Board& board, const Pegs& guess, const std::function<bool(const Pegs&)>& allows) {
    std::vector<Pegs> found{guess};
    auto add = [&](const Pegs& pegs) {
        if (pegs != guess && allows(pegs)) found.push_back(pegs);
    };
    for (int slot = 0; slot < board.slots; ++slot) {
        for (int other = 0; other < slot; ++other) {
            Pegs pegs = guess;
            std::swap(pegs[slot], pegs[other]);
            add(pegs);
        }
        for (int color = 0; color < board.colors; ++color) {
            Pegs pegs = guess;
            pegs[slot] = uint8_t(color);
            add(pegs);
        }
    }
    return found;
}

}  // namespace

// A set above MAX_LISTED is listed in a whole tree, but not in a game. Both must get the same sample, so neither reads
// a list.
Position sample_of(const Position& position, uint32_t count) {
    const Board& board = *position.board;
    const bool is_whole = position.size <= count;
    Stream stream{0};
    std::vector<Code> codes;
    if (is_whole) {
        codes = position.listed ? position.codes : board.all_secrets();
    } else if (position.size <= MAX_LISTED || position.from_list) {
        codes = draw_evenly(position, count, stream);
    } else {
        while (codes.size() < count)
            if (const Code code = board.code_at(stream.below(board.size)); position.fits_clues(code))
                codes.push_back(code);
    }
    std::sort(codes.begin(), codes.end());
    Position sample = Position::of_list(is_whole ? board : board.without_weights(), std::move(codes), position.played);
    sample.hints = position.hints;
    sample.possible_only = position.possible_only;
    return sample;
}

void hill_climb(const Position& sample, const Pick& pick, const std::function<bool(const Pegs&)>& allows,
                const std::function<void(const Pegs&)>& keep, double pairs, Control& control) {
    const Board& board = *sample.board;
    Climber climber(sample, pick, control);
    Stream stream{0};
    Pegs best{};
    for (int climb = 0; climb < MOST_CLIMBS && (!climb || climber.pairs() < pairs); ++climb) {
        std::vector<Pegs> starts;
        if (!climb && sample.size <= FIRST_STARTS) {
            for (Code code : sample.codes) starts.push_back(board.unpack(code));
        } else {
            starts.resize(climb ? std::clamp<size_t>(sample.size / LATER_STARTS, 1, LATER_STARTS) : FIRST_STARTS);
            for (Pegs& start : starts) start = board.unpack(sample.codes[stream.below(sample.size)]);
        }
        Pegs here = climber.best_of(starts);
        // A user's cost function need not be consistent and could lead in a circle, so the steps are limited.
        for (int step = 0; step < 4 * board.slots; ++step) {
            if (!climb) keep(here);
            control.check();
            const Pegs next = climber.best_of(neighbors(board, here, allows));
            if (std::exchange(here, next) == next) break;
        }
        best = climb ? climber.best_of({best, here}) : here;
        keep(best);
    }
}

}  // namespace mm
