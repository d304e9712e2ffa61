// Scoring a whole board without listing it.
//
// A slab is all the codes that share their first pegs. Those pegs are scored once, which leaves a shorter guess to
// score against the endings (see `Endings`). That is correct because blacks add up slot by slot, and each key peg uses
// up one peg of the guess. The endings are the same few thousand in every slab, so they stay in the processor's cache.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "board/kernel.hpp"
#include "platform/bits.hpp"
#include "platform/compiler.hpp"

namespace mm {

// A subset of the codes in some blocks, with a bit for each code. `keep` drops the codes that give another response, or
// that another selection lacks, and returns how many remain.
class Selection {
public:
    void set_all(size_t codes) {
        lanes_.assign(blocks_for(codes), ~0u);
        if (codes % LANES) lanes_.back() >>= LANES - codes % LANES;
    }
    size_t keep(const PegResponse* responses, Response wanted) {
        const Plane* planes = reinterpret_cast<const Plane*>(responses);
        return kernel().match(planes, lanes_.size(), PegResponse(wanted), lanes_.data());
    }
    size_t keep(const Response* responses, Response wanted) {
        size_t left = 0;
        for (size_t block = 0; block < lanes_.size(); ++block, responses += LANES) {
            Plane differs;
            for (int lane = 0; lane < LANES; ++lane) differs.lane[lane] = responses[lane] != wanted;
            left += kernel().match(&differs, 1, 0, &lanes_[block]);
        }
        return left;
    }
    size_t keep(const Selection& others) {
        uint32_t left = 0;
        for (size_t block = 0; block < lanes_.size(); ++block)
            left += count_in_bytes(lanes_[block] &= others.lanes_[block]) * 0x01010101u >> 24;
        return left;
    }

    // Appends the `selected` codes to `out`, each combined with the pegs of `start`.
    void collect(const Code* codes, Code start, size_t selected, std::vector<Code>& out) const {
        out.resize(out.size() + selected);
        Code *end = out.data() + out.size(), *next = end - selected;
        for (const uint32_t* lanes = lanes_.data(); next < end; ++lanes, codes += next < end ? LANES : 0)
            for (uint32_t bits = *lanes; bits; bits &= bits - 1) *next++ = start | codes[lowest_bit(bits)];
    }

    // Counts the responses of the selected codes.
    template <class AnyResponse>
    void count_parts(const AnyResponse* responses, uint32_t* sizes) const {
        for (size_t block = 0; block < lanes_.size(); ++block, responses += LANES)
            for (uint32_t bits = lanes_[block]; bits; bits &= bits - 1) ++sizes[responses[lowest_bit(bits)]];
    }

    // Writes 1 at the index of each selected code.
    void mark(uint8_t* out) const {
        for (size_t block = 0; block < lanes_.size(); ++block)
            for (uint32_t bits = lanes_[block]; bits; bits &= bits - 1) out[block * LANES + lowest_bit(bits)] = 1;
    }

private:
    std::vector<uint32_t> lanes_;
};

class Slab {
public:
    explicit Slab(const Board& board)
        : board_(board), endings_(board.endings()), common_(board.slots - endings_.slots),
          responses_(blocks_for(size())) {
        for (int color = 0; color < 256; ++color) local_[color] = color_[color] = uint8_t(color);
    }

    size_t size() const { return endings_.codes.size(); }
    size_t count() const { return board_.size / size(); }

    // Moves to the slab with this index.
    void load(size_t index) {
        pegs_ = board_.unpack(board_.code_at(uint32_t(index * size())));
        std::fill(pegs_.begin() + common_, pegs_.end(), uint8_t(0));
        start_ = board_.pack(pegs_);
        blocks_.clear();
        if (board_.repeats) return;
        auto common_end = pegs_.begin() + common_;
        for (int color = 0, next = 0; color < board_.colors; ++color) {
            bool used = std::find(pegs_.begin(), common_end, color) != common_end;
            local_[color] = used ? NO_COLOR : uint8_t(next);
            if (!used) color_[next++] = uint8_t(color);
        }
    }

    // Selects the codes that fit every clue, and returns their number.
    size_t filter(const std::vector<Clue>& clues) {
        prepared_.clear();
        for (size_t row = 0; board_.scores_pegs && row < clues.size(); ++row)
            if (!within_reach(prepared_.emplace_back(prepare(clues[row].guess)), clues[row].response)) return 0;
        size_t left = size();
        selection_.set_all(left);
        for (size_t row = 0; row < clues.size() && left; ++row) {
            const auto [guess, response] = clues[row];
            if (!board_.scores_pegs) left = selection_.keep(respond_by_any_rule(guess), response);
            else if (caches_) left = selection_.keep(cached_selection(prepared_[row], response));
            else left = selection_.keep(respond(prepared_[row]), response);
        }
        return left;
    }

    // Counts the responses to `guess` of the codes that the last `filter` selected. It must have selected some.
    void count_parts(Code guess, uint32_t* sizes) {
        if (board_.scores_pegs) selection_.count_parts(respond(prepare(guess)), sizes);
        else selection_.count_parts(respond_by_any_rule(guess), sizes);
    }

    // The codes that the last `filter` selected. It must have selected some.
    const Selection& selection() const { return selection_; }

    // Appends the `selected` codes of the last `filter` to `out`.
    void collect(size_t selected, std::vector<Code>& out) const {
        selection_.collect(endings_.codes.data(), start_, selected, out);
        if (board_.repeats || !common_) return;
        for (size_t next = out.size() - selected; next < out.size(); ++next) {
            Pegs pegs = board_.unpack(out[next]);
            for (int slot = common_; slot < board_.slots; ++slot) pegs[slot] = color_[pegs[slot]];
            out[next] = board_.pack(pegs);
        }
    }

private:
    static constexpr size_t WORTH_CACHING = 1000;  // the least number of slabs, and of codes in each
    static constexpr size_t MAX_CACHED = 16384;    // selections, of up to 1 KB each

    // Scores the slab's common pegs, and returns the rest of the guess, to be scored against the endings.
    PreparedGuess prepare(Code guess) const {
        Pegs pegs = board_.unpack(guess);
        PreparedGuess prepared(pegs, board_.slots);
        for (int slot = 0; slot < common_; ++slot) {
            prepared.blacks += pegs[slot] == pegs_[slot];
            for (int kind = 0; kind < prepared.kinds; ++kind)
                if (prepared.color[kind] == pegs_[slot] && prepared.count[kind])
                    --prepared.count[kind], ++prepared.total;
        }
        prepared.slots = endings_.slots;
        for (int slot = 0; slot < prepared.slots; ++slot) prepared.pegs[slot] = local_[pegs[common_ + slot]];
        int kinds = 0;
        for (int kind = 0; kind < prepared.kinds; ++kind) {
            prepared.color[kinds] = local_[prepared.color[kind]];
            prepared.count[kinds] = prepared.count[kind];
            kinds += prepared.count[kinds] && prepared.color[kinds] != NO_COLOR;
        }
        prepared.kinds = kinds;
        return prepared;
    }

    // Whether any ending could give `response`. Each slot of an ending adds at most one black and one key peg.
    bool within_reach(const PreparedGuess& prepared, Response response) const {
        int blacks = board_.slots;
        while (board_.first_response[blacks] > response) --blacks;
        int total = blacks + response - board_.first_response[blacks];
        return prepared.blacks <= blacks && blacks <= prepared.blacks + prepared.slots && prepared.total <= total &&
               total <= prepared.total + prepared.slots;
    }

    // The endings that give the response `wanted`. They are cached, because most slabs leave the same rest of a guess
    // as some earlier slab.
    const Selection& cached_selection(const PreparedGuess& prepared, Response wanted) {
        key_ = {char(wanted), char(prepared.blacks), char(prepared.total)};
        key_.append(reinterpret_cast<const char*>(prepared.pegs.data()), prepared.slots);
        for (int kind = 0; kind < prepared.kinds; ++kind)
            key_ += char(prepared.color[kind]), key_ += char(prepared.count[kind]);
        if (cache_.size() == MAX_CACHED) cache_.clear();
        auto [entry, is_new] = cache_.try_emplace(key_);
        if (is_new) {
            entry->second.set_all(size());
            entry->second.keep(respond(prepared), wanted);
        }
        return entry->second;
    }

    const PegResponse* respond(const PreparedGuess& prepared) {
        kernel().respond(board_, prepared, endings_.planes.data(), responses_.size(), responses_.data());
        return as_bytes(responses_.data());
    }

    // Other scorings need whole codes, so the common pegs are put in front of each block of endings.
    const Response* respond_by_any_rule(Code guess) {
        if (blocks_.empty()) {
            blocks_.resize(responses_.size() * board_.slots);
            const Plane* ending = endings_.planes.data();
            for (Plane* block = blocks_.data(); block != blocks_.data() + blocks_.size(); block += board_.slots) {
                for (int slot = 0; slot < common_; ++slot) std::fill_n(block[slot].lane, LANES, pegs_[slot]);
                for (int slot = common_; slot < board_.slots; ++slot) {
                    block[slot] = *ending++;
                    if (!board_.repeats)
                        for (uint8_t& peg : block[slot].lane) peg = color_[peg];
                }
            }
        }
        any_responses_.resize(responses_.size() * LANES);
        score_secrets(board_, guess, blocks_.data(), responses_.size(), any_responses_.data());
        return any_responses_.data();
    }

    const Board& board_;
    const Endings& endings_;
    const int common_;
    const bool caches_ = std::min(size(), count()) >= WORTH_CACHING;
    Pegs pegs_;
    Code start_ = 0;
    uint8_t local_[256], color_[256];  // from the board's colors to those of the endings, and back
    std::vector<Plane> responses_, blocks_;
    std::vector<Response> any_responses_;
    Selection selection_;
    std::vector<PreparedGuess> prepared_;
    std::string key_;
    std::unordered_map<std::string, Selection> cache_;
};

}  // namespace mm
