// Narrows, reads and splits positions. `ChunkReader` hides whether a position is listed, so both kinds give the same
// codes in the same order.
#include "board/position.hpp"

#include <algorithm>
#include <mutex>

#include "board/slab.hpp"

namespace mm {
namespace {

constexpr size_t CHUNK = 8192;               // listed codes scored at once
constexpr size_t COST_OF_LISTING = 16;       // listing a code of a slab costs as much as scoring this many in place
constexpr uint64_t WORTH_THREADS = 500'000;  // pairs to score

template <class AnyResponse>
void add_up(const AnyResponse* responses, size_t count, uint32_t* sizes) {
    for (size_t i = 0; i < count; ++i) ++sizes[responses[i]];
}

// Reads the possibilities of any position, in chunks that fit the processor's cache.
class ChunkReader {
public:
    explicit ChunkReader(const Position& position) : position_(position) {
        if (!position.listed) slab_ = std::make_unique<Slab>(*position.board);
    }

    size_t chunks() const { return slab_ ? slab_->count() : (position_.codes.size() + CHUNK - 1) / CHUNK; }

    std::pair<const Code*, size_t> read(size_t chunk) {
        if (!slab_) return {&position_.codes[chunk * CHUNK], std::min(CHUNK, position_.codes.size() - chunk * CHUNK)};
        slab_->load(chunk);
        return collect(slab_->filter(position_.clues));
    }

    void count_parts(size_t chunk, const std::vector<Code>& guesses, uint32_t* sizes, WorkMeter& meter) {
        const Board& board = *position_.board;
        auto each_listed = [&](std::pair<const Code*, size_t> listed) {
            Secrets secrets(board, listed.first, listed.second);
            for (size_t row = 0; row < guesses.size(); ++row, meter.spend(listed.second + 20))
                secrets.respond(guesses[row],
                                [&](auto* each) { add_up(each, listed.second, sizes + row * board.responses); });
        };
        meter.spend(CHUNK);
        if (!slab_) return each_listed(read(chunk));
        slab_->load(chunk);
        const size_t selected = slab_->filter(position_.clues);
        if (!selected) return;
        if (guesses.size() * slab_->size() > selected * COST_OF_LISTING) return each_listed(collect(selected));
        for (size_t row = 0; row < guesses.size(); ++row, meter.spend(slab_->size()))
            slab_->count_parts(guesses[row], sizes + row * board.responses);
    }

private:
    std::pair<const Code*, size_t> collect(size_t selected) {
        codes_.clear();
        slab_->collect(selected, codes_);
        return {codes_.data(), codes_.size()};
    }

    const Position& position_;
    std::unique_ptr<Slab> slab_;
    std::vector<Code> codes_;
};

}  // namespace

Secrets::Secrets(const Board& board, const Code* codes, size_t count)
    : board_(board), count_(count), blocks_(blocks_for(count)) {
    if (const size_t needed = blocks_ * (board.slots + 1); needed > std::size(few_)) many_.resize(needed);
    board.transpose(codes, count, board.slots, planes());
}

const PegResponse* Secrets::respond_by_pegs(Code guess) {
    PreparedGuess prepared(board_.unpack(guess), board_.slots);
    Plane* const responses = planes() + blocks_ * board_.slots;
    kernel().respond(board_, prepared, planes(), blocks_, responses);
    return as_bytes(responses);
}

const Response* Secrets::respond_by_any_rule(Code guess) {
    any_responses_.resize(blocks_ * LANES);
    score_secrets(board_, guess, planes(), blocks_, any_responses_.data());
    return any_responses_.data();
}

void Secrets::count_parts(Code guess, uint32_t* sizes, const uint32_t* weights) {
    std::fill_n(sizes, board_.responses, 0u);
    respond(guess, [&](auto* responses) {
        if (!weights) return add_up(responses, count_, sizes);
        for (size_t i = 0; i < count_; ++i) sizes[responses[i]] += weights[i];
    });
}

Position Position::whole(const Board& board) {
    Position whole(board, board.listed_secrets());
    whole.size = board.size, whole.listed = !whole.codes.empty();
    return whole;
}

Position Position::of_list(const Board& board, std::vector<Code> codes, int played) {
    Position position(board, std::move(codes));
    position.from_list = true, position.played = played;
    return position;
}

void Position::follow(const Position& parent, const Clue* more, size_t count) {
    board = parent.board, from_list = parent.from_list, played = parent.played + int(count);
    clues.reserve(parent.clues.size() + count);
    clues = parent.clues;
    for (size_t i = 0; i < count; ++i) clues.push_back(more[i]);
    if (!board->hard) return;
    hints = parent.hints;
    for (size_t i = 0; i < count; ++i) hints.add(board->slots, board->unpack(more[i].guess), more[i].response);
}

Position Position::part_of(const Position& parent, Clue clue, std::vector<Code> codes) {
    Position part(*parent.board, std::move(codes));
    part.follow(parent, &clue, 1);
    return part;
}

Position Position::part_of(const Position& parent, const std::vector<Clue>& more, std::vector<Code> codes) {
    Position part(*parent.board, std::move(codes));
    part.follow(parent, more.data(), more.size());
    return part;
}

void Position::assign_part_of(const Position& parent, Clue clue, const Code* first, size_t count) {
    codes.assign(first, first + count);
    size = uint32_t(count), listed = true;
    follow(parent, &clue, 1);
}

Position Position::unlisted_part_of(const Position& parent, Clue clue, uint32_t size) {
    Position part = part_of(parent, clue, {});
    part.size = size, part.listed = false;
    return part;
}

Position Position::narrow(const std::vector<Clue>& more, Control& control) const {
    if (more.empty()) return *this;
    Position next(*board, {});
    next.follow(*this, more.data(), more.size());
    auto repeats = [&](const Clue& clue) { return clue.guess == more[0].guess && clue.response == more[0].response; };
    // A repeated clue removes nothing, so skip the scoring. A policy that is stuck repeats one thousands of times.
    if (more.size() == 1 && std::any_of(clues.begin(), clues.end(), repeats)) {
        next.codes = codes, next.size = size, next.listed = listed;
        return next;
    }
    WorkMeter meter(control);
    if (listed) {
        Selection selection;
        for (size_t start = 0; start < size; start += CHUNK, meter.spend(CHUNK * (3 + more.size()))) {
            size_t left = std::min(CHUNK, size - start);
            Secrets secrets(*board, &codes[start], left);
            selection.set_all(left);
            for (const Clue& clue : more)
                left = secrets.respond(clue.guess, [&](auto* each) { return selection.keep(each, clue.response); });
            selection.collect(&codes[start], 0, left, next.codes);
        }
        next.size = uint32_t(next.codes.size());
        return next;
    }
    Slab slab(*board);
    for (size_t index = 0; index < slab.count(); ++index, meter.spend(slab.size())) {
        slab.load(index);
        size_t selected = slab.filter(next.clues);
        next.size += uint32_t(selected);
        if (next.size <= MAX_LISTED) slab.collect(selected, next.codes);
    }
    next.listed = next.size <= MAX_LISTED;
    if (!next.listed) next.codes = std::vector<Code>();
    return next;
}

std::vector<Code> Position::first(size_t count, Control& control) const {
    std::vector<Code> found;
    found.reserve(count = std::min<size_t>(count, size));
    ChunkReader reader(*this);
    WorkMeter meter(control);
    for (size_t chunk = 0; found.size() < count; ++chunk, meter.spend(CHUNK)) {
        auto [read, available] = reader.read(chunk);
        found.insert(found.end(), read, read + std::min(available, count - found.size()));
    }
    return found;
}

void Position::visit(Control& control, const std::function<void(Code)>& each) const {
    ChunkReader reader(*this);
    WorkMeter meter(control);
    for (size_t chunk = 0; chunk < reader.chunks(); ++chunk, meter.spend(8 * CHUNK)) {
        auto [read, count] = reader.read(chunk);
        std::for_each(read, read + count, std::cref(each));
    }
}

bool Position::fits_clues(Code code) const {
    auto agrees = [&](const Clue& clue) { return board->score(clue.guess, code) == clue.response; };
    return std::all_of(clues.begin(), clues.end(), agrees);
}

bool Position::contains(Code code) const {
    if (from_list) return std::find(codes.begin(), codes.end(), code) != codes.end();
    return listed ? std::binary_search(codes.begin(), codes.end(), code) : board->has(code) && fits_clues(code);
}

Code Position::at(uint32_t place, Control& control) const {
    if (listed || clues.empty()) return listed ? codes[place] : board->code_at(place);
    ChunkReader reader(*this);
    WorkMeter meter(control);
    for (size_t chunk = 0;; ++chunk, meter.spend(CHUNK)) {
        auto [read, count] = reader.read(chunk);
        if (place < count) return read[place];
        place -= uint32_t(count);
    }
}

Code Position::pick(Stream& stream) const {
    if (board->is_weighted()) {
        if (!from_list && size == board->size) return codes[board->draw(stream)];
        const Code* code = codes.data();
        for (int64_t point = stream.below(weight()); (point -= board->weight_of(*code)) >= 0;) ++code;
        return *code;
    }
    if (listed) return codes[stream.below(size)];
    for (;;) {  // an unlisted set holds at least one code in 240, so this ends soon
        Code code = board->code_at(stream.below(board->size));
        if (fits_clues(code)) return code;
    }
}

uint32_t Position::weight() const {
    if (!board->is_weighted()) return size;
    uint32_t sum = 0;
    for (Code code : codes) sum += board->weight_of(code);
    return sum;
}

std::vector<uint32_t> Position::weights() const {
    std::vector<uint32_t> each(board->is_weighted() ? size : 0);
    for (size_t i = 0; i < each.size(); ++i) each[i] = board->weight_of(codes[i]);
    return each;
}

// The symmetries that are read from the clues do not hold for a caller's own list, which no clues describe.
Colors Position::played_colors() const {
    Colors colors;
    if (from_list || !board->can_swap_unplayed_colors()) return colors.set();
    for (const Clue& clue : clues) add_colors(*board, clue.guess, colors);
    return colors;
}

Symmetry Position::symmetry(bool same_responses) const {
    Colors present;
    if (listed && board->can_swap_absent_colors()) {
        bool seen[256] = {};
        const Code mask = (1u << board->bits) - 1;
        for (Code code : codes)
            for (int slot = 0; slot < board->slots; ++slot, code >>= board->bits) seen[code & mask] = true;
        for (int color = 0; color < board->colors; ++color) present[color] = seen[color];
    } else {
        present.set();
    }
    const bool reorders_slots =
        !from_list && board->can_reorder_slots(same_responses || responses_matter || !clues.empty());
    return Symmetry(*board, reorders_slots ? &clues : nullptr, played_colors(), present);
}

std::vector<std::pair<uint32_t, uint32_t>> Position::color_usage(Control& control) const {
    std::vector<std::pair<uint32_t, uint32_t>> found(board->colors);
    uint32_t holders[256] = {};
    uint8_t times[256] = {};
    visit(control, [&](Code code) {
        const Pegs pegs = board->unpack(code);
        for (int slot = 0; slot < board->slots; ++slot) ++times[pegs[slot]];
        for (int slot = 0; slot < board->slots; ++slot) {
            const uint8_t color = pegs[slot];
            found[color].first |= 1u << slot;
            if (!times[color]) continue;  // counted at an earlier slot
            found[color].second |= 1u << times[color];
            ++holders[color];
            times[color] = 0;
        }
    });
    for (int color = 0; color < board->colors; ++color) found[color].second |= uint32_t(holders[color] < size);
    return found;
}

std::vector<uint32_t> Position::count_parts(const std::vector<Code>& guesses, Control& control, int workers) const {
    std::vector<uint32_t> sizes(guesses.size() * board->responses);
    bool shared = uint64_t(size) * guesses.size() >= WORTH_THREADS && size > CHUNK;
    std::atomic<size_t> next{0};
    std::mutex mutex;
    control.parallel(shared ? workers : 1, [&] {
        ChunkReader reader(*this);
        WorkMeter meter(control);
        std::vector<uint32_t> own(sizes.size());
        for (size_t chunk; (chunk = next++) < reader.chunks();) reader.count_parts(chunk, guesses, own.data(), meter);
        std::lock_guard<std::mutex> lock(mutex);
        for (size_t i = 0; i < own.size(); ++i) sizes[i] += own[i];
    });
    return sizes;
}

std::vector<uint32_t> Position::weigh_parts(const std::vector<Code>& guesses, Control& control, int workers) const {
    if (!board->is_weighted()) return count_parts(guesses, control, workers);
    const std::vector<uint32_t> each = weights();
    std::vector<uint32_t> sums(guesses.size() * board->responses);
    Secrets secrets(*board, codes.data(), size);
    WorkMeter meter(control);
    for (size_t row = 0; row < guesses.size(); ++row, meter.spend(size + 20))
        secrets.count_parts(guesses[row], &sums[row * board->responses], each.data());
    return sums;
}

Position::Parts Position::split(Code guess, std::vector<bool> keep, Control& control, int workers) const {
    const bool all = keep.empty();
    Parts parts{std::vector<std::vector<Code>>(board->responses), {}};
    if (size > LANES) {
        const std::vector<uint32_t> sizes = count_parts({guess}, control, workers);
        for (int response = 0; response < board->responses; ++response) {
            if (!all && !keep[response]) continue;
            if (all || listed || sizes[response] <= MAX_LISTED) {
                parts.codes[response].reserve(sizes[response]);
            } else {
                parts.unlisted.resize(sizes.size());
                parts.unlisted[response] = sizes[response];
                keep[response] = false;
            }
        }
    }
    ChunkReader reader(*this);
    WorkMeter meter(control);
    for (size_t chunk = 0; chunk < reader.chunks(); ++chunk, meter.spend(4 * CHUNK)) {
        auto [read, count] = reader.read(chunk);
        Secrets(*board, read, count).respond(guess, [&, read = read, count = count](auto* responses) {
            for (size_t i = 0; i < count; ++i)
                if (all || keep[responses[i]]) parts.codes[responses[i]].push_back(read[i]);
        });
    }
    return parts;
}

}  // namespace mm
