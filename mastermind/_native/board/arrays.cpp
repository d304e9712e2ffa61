// Pairs are scored a chunk at a time. The numbers of each array are checked and converted to blocks of bytes, which
// stay in the processor's cache, and the scoring then takes 32 pairs at once.
#include "board/arrays.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>

#include "board/slab.hpp"

namespace mm {
namespace {

constexpr uint32_t WORTH_RELABELING = 500;    // possibilities
constexpr size_t PAIRS_AT_ONCE = 32 * LANES;  // pairs
constexpr size_t WORTH_A_THREAD = 100;        // chunks

// Reads chunks of one array into blocks.
class BlockReader {
public:
    BlockReader(const Board& board, const CodeArray& array, size_t columns)
        : board_(board), array_(array), columns_(columns), pegs_(PAIRS_AT_ONCE * board.slots),
          planes_(PAIRS_AT_ONCE / LANES * board.slots) {}

    const Plane* read(size_t first, size_t count) {
        for (size_t done = 0, run; done < count; done += run) {
            const size_t row = (first + done) / columns_, column = (first + done) % columns_;
            const char* start =
                array_.data + std::ptrdiff_t(row) * array_.strides[0] + std::ptrdiff_t(column) * array_.strides[1];
            uint8_t* out = &pegs_[done * board_.slots];
            run = std::min(count - done, columns_ - column);
            switch (array_.item_size) {
                case 1: to_bytes<uint8_t>(start, run, out); break;
                case 2: to_bytes<uint16_t>(start, run, out); break;
                case 4: to_bytes<uint32_t>(start, run, out); break;
                default: to_bytes<uint64_t>(start, run, out);
            }
        }
        if (board_.slots == 4) transpose<4>(blocks_for(count));
        else transpose<0>(blocks_for(count));
        return planes_.data();
    }

private:
    // Copies codes to bytes, and checks their colors. Items are read as unsigned, so a negative one has its top bit
    // set.
    template <class Item>
    void to_bytes(const char* start, size_t codes, uint8_t* out) const {
        const size_t slots = size_t(board_.slots);
        const std::ptrdiff_t code_stride = array_.strides[1], slot_stride = array_.strides[2];
        Item bits = 0;
        auto take = [&](const char* place) {
            Item item;
            std::memcpy(&item, place, sizeof item);
            return bits |= item, uint8_t(item);
        };
        if (slot_stride == sizeof(Item) && code_stride == std::ptrdiff_t(slots * sizeof(Item))) {
            for (size_t peg = 0; peg < codes * slots; ++peg) out[peg] = take(start + peg * sizeof(Item));
        } else if (code_stride == 0 && codes > 1) {  // one code, broadcast
            to_bytes<Item>(start, 1, out);
            for (size_t done = 1; done < codes; done *= 2)
                std::memcpy(out + done * slots, out, std::min(done, codes - done) * slots);
        } else {
            for (size_t slot = 0; slot < slots; ++slot, start += slot_stride)
                for (size_t code = 0; code < codes; ++code)
                    out[code * slots + slot] = take(start + std::ptrdiff_t(code) * code_stride);
        }
        uint8_t highest = 0;
        for (size_t peg = 0; peg < codes * slots; ++peg) highest = std::max(highest, out[peg]);
        if (highest >= board_.colors || bits >> (sizeof(Item) == 1 && array_.is_signed ? 7 : 8))
            throw std::invalid_argument("a color number must be from 0 to " + std::to_string(board_.colors - 1));
    }

    // Compilers have vector instructions for every fourth byte, which makes four slots twice as quick.
    template <int SLOTS>
    void transpose(size_t blocks) {
        const int slots = SLOTS ? SLOTS : board_.slots;
        const uint8_t* pegs = pegs_.data();
        for (size_t block = 0; block < blocks; ++block, pegs += LANES * slots) {
            Plane planes[MAX_SLOTS];
            for (int lane = 0; lane < LANES; ++lane)
                for (int slot = 0; slot < slots; ++slot) planes[slot].lane[lane] = pegs[lane * slots + slot];
            std::copy_n(planes, slots, &planes_[block * slots]);
        }
    }

    const Board& board_;
    const CodeArray& array_;
    const size_t columns_;
    std::vector<uint8_t> pegs_;
    std::vector<Plane> planes_;
};

template <class Item>
void write_places(const Response* responses, size_t count, const int* places, Item* out) {
    int all = 0;
    for (size_t pair = 0; pair < count; ++pair) {
        const int place = places[responses[pair]];
        all |= place, out[pair] = Item(place);
    }
    if (all < 0)
        throw std::invalid_argument("a code repeats a color, and gets a response that these rules do not have");
}

}  // namespace

void score_arrays(const Board& board, const CodeArray& guesses, const CodeArray& secrets, size_t rows, size_t columns,
                  const std::vector<int>& places, void* out, int item_size, Control& control, int workers) {
    const size_t pairs = rows * columns;
    std::atomic<size_t> next{0};
    control.parallel(int(std::min<size_t>(workers, pairs / PAIRS_AT_ONCE / WORTH_A_THREAD)), [&] {
        BlockReader guess_reader(board, guesses, columns), secret_reader(board, secrets, columns);
        Response responses[PAIRS_AT_ONCE];
        WorkMeter meter(control);
        for (size_t first; (first = next.fetch_add(PAIRS_AT_ONCE)) < pairs; meter.spend(4 * PAIRS_AT_ONCE)) {
            const size_t count = std::min(PAIRS_AT_ONCE, pairs - first);
            const Plane *guess = guess_reader.read(first, count), *secret = secret_reader.read(first, count);
            const size_t step = size_t(board.slots);
            score_pairs(board, {board.slots, blocks_for(count), guess, step, secret, step}, responses);
            if (item_size == 1) write_places(responses, count, places.data(), static_cast<uint8_t*>(out) + first);
            else write_places(responses, count, places.data(), static_cast<uint16_t*>(out) + first);
        }
    });
}

void write_pegs(const Position& position, uint8_t* out, Control& control) {
    const Board& board = *position.board;
    position.visit(control, [&](Code code) { out = std::copy_n(board.unpack(code).begin(), board.slots, out); });
}

void mark_possibilities(const Position& position, uint8_t* out, Control& control) {
    const Board& board = *position.board;
    if (position.listed)
        return position.visit(control, [&](Code code) {
            if (!position.from_list || board.has(code)) out[board.rank_of(code)] = 1;  // a list may hold other codes
        });
    // The codes of a slab have consecutive ranks, so none of them needs to be listed or ranked.
    Slab slab(board);
    WorkMeter meter(control);
    for (size_t index = 0; index < slab.count(); ++index, out += slab.size(), meter.spend(4 * slab.size())) {
        slab.load(index);
        const size_t selected = slab.filter(position.clues);
        if (selected == slab.size()) std::fill_n(out, selected, uint8_t(1));
        else if (selected) slab.selection().mark(out);
    }
}

size_t write_guesses(const Position& position, Code* const start, Control& control) {
    const Board& board = *position.board;
    Code* out = start;
    auto write = [&](Code code) {
        if (position.obeys_hints(code)) *out++ = code;
    };
    if (board.only_possible_guesses()) {
        position.visit(control, write);
        if (position.from_list) std::sort(start, out);
    } else if (board.lists_guesses()) {
        for (Code code = 0; code < board.guess_count; ++code) write(code);
    } else {
        const Board all_guesses(board.slots, board.colors, board.guesses_repeat(), board.scoring);
        Position::whole(all_guesses).visit(control, write);
    }
    return size_t(out - start);
}

void replace_with_first_images(const Position& position, std::vector<Code>& guesses, Control& control) {
    const Board& board = *position.board;
    if (!board.has_symmetric_guesses()) return;
    Symmetry symmetry = position.symmetry(true);
    if (position.size >= WORTH_RELABELING) symmetry.find_relabelings();
    WorkMeter meter(control);
    for (Code& guess : guesses) {
        guess = board.pack(symmetry.first_image(board.unpack(guess)));
        meter.spend(200);
    }
}

std::vector<Code> distinct_openings(const Board& board, Control& control) {
    return GuessWalk(Position::whole(board), true, control).list();
}

}  // namespace mm
