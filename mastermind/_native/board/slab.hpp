// Scoring a whole board without listing it.
//
// A slab is all the codes that begin alike. Their common pegs are scored once, which leaves a shorter
// guess to score against the endings; and those are the same few thousand in every slab.
#pragma once

#include <algorithm>
#include <string>
#include <unordered_map>
#include <vector>

#include "board/kernel.hpp"
#include "platform/bits.hpp"
#include "platform/compiler.hpp"

namespace mm {

// Which codes of some blocks are still wanted, at a bit each.
class Marks {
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
    size_t keep(const Marks& others) {
        uint32_t left = 0;
        for (size_t block = 0; block < lanes_.size(); ++block)
            left += count_in_bytes(lanes_[block] &= others.lanes_[block]) * 0x01010101u >> 24;
        return left;
    }

    // Appends the `marked` codes, each with the pegs of `start` added.
    void collect(const Code* codes, Code start, size_t marked, std::vector<Code>& out) const {
        out.resize(out.size() + marked);
        Code *end = out.data() + out.size(), *next = end - marked;
        for (const uint32_t* lanes = lanes_.data(); next < end; ++lanes, codes += next < end ? LANES : 0)
            for (uint32_t bits = *lanes; bits; bits &= bits - 1) *next++ = start | codes[lowest_bit(bits)];
    }

    // Counts the responses of the marked codes.
    template <class AnyResponse>
    void tally(const AnyResponse* responses, uint32_t* sizes) const {
        for (size_t block = 0; block < lanes_.size(); ++block, responses += LANES)
            for (uint32_t bits = lanes_[block]; bits; bits &= bits - 1) ++sizes[responses[lowest_bit(bits)]];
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

    // Calls `use` with the response of each code, as `Secrets` does.
    template <class Use>
    auto respond(Code guess, Use use) {
        return board_.scores_pegs ? use(respond(probe(guess))) : use(respond_by_any_rule(guess));
    }

    // Marks the codes that fit every clue, and returns their number.
    size_t filter(const std::vector<Clue>& clues) {
        size_t left = size();
        if (!board_.scores_pegs) {
            marks_.set_all(left);
            for (size_t row = 0; row < clues.size() && left; ++row)
                left = marks_.keep(respond_by_any_rule(clues[row].guess), clues[row].response);
            return left;
        }
        probes_.clear();
        for (const Clue& clue : clues) {
            probes_.push_back(probe(clue.guess));
            if (!within_reach(probes_.back(), clue.response)) return 0;
        }
        marks_.set_all(left);
        for (size_t row = 0; row < clues.size() && left; ++row)
            left = std::min(size(), count()) >= WORTH_RECALLING
                       ? marks_.keep(recall(probes_[row], clues[row].response))
                       : marks_.keep(respond(probes_[row]), clues[row].response);
        return left;
    }

    // Counts the responses to `guess` of the codes that the last `filter` marked, if it marked any.
    void tally(Code guess, uint32_t* sizes) {
        respond(guess, [&](auto* each) { marks_.tally(each, sizes); });
    }

    // Appends the `marked` codes of the last `filter`.
    void collect(size_t marked, std::vector<Code>& out) const {
        marks_.collect(endings_.codes.data(), start_, marked, out);
        if (board_.repeats || !common_) return;
        for (size_t next = out.size() - marked; next < out.size(); ++next) {
            Pegs pegs = board_.unpack(out[next]);
            for (int slot = common_; slot < board_.slots; ++slot) pegs[slot] = color_[pegs[slot]];
            out[next] = board_.pack(pegs);
        }
    }

private:
    static constexpr size_t WORTH_RECALLING = 1000;  // slabs, and codes in each
    static constexpr size_t MAX_RECALLED = 16384;    // sets of marks, of up to 1 KB each

    Probe probe(Code guess) const {
        Pegs pegs = board_.unpack(guess);
        Probe probe(pegs, board_.slots);
        for (int slot = 0; slot < common_; ++slot) {
            probe.blacks += pegs[slot] == pegs_[slot];
            for (int kind = 0; kind < probe.kinds; ++kind)
                if (probe.color[kind] == pegs_[slot] && probe.count[kind]) --probe.count[kind], ++probe.total;
        }
        probe.slots = endings_.slots;
        for (int slot = 0; slot < probe.slots; ++slot) probe.pegs[slot] = local_[pegs[common_ + slot]];
        int kinds = 0;
        for (int kind = 0; kind < probe.kinds; ++kind) {
            probe.color[kinds] = local_[probe.color[kind]];
            probe.count[kinds] = probe.count[kind];
            kinds += probe.count[kinds] && probe.color[kinds] != NO_COLOR;
        }
        probe.kinds = kinds;
        return probe;
    }

    // Each slot of the ending adds at most one black, and at most one key peg in all.
    bool within_reach(const Probe& probe, Response response) const {
        int blacks = board_.slots;
        while (board_.first_response[blacks] > response) --blacks;
        int total = blacks + response - board_.first_response[blacks];
        return probe.blacks <= blacks && blacks <= probe.blacks + probe.slots && probe.total <= total &&
               total <= probe.total + probe.slots;
    }

    // The endings that give `wanted`. Most slabs leave a probe that an earlier one has left.
    const Marks& recall(const Probe& probe, Response wanted) {
        key_ = {char(wanted), char(probe.blacks), char(probe.total)};
        key_.append(reinterpret_cast<const char*>(probe.pegs.data()), probe.slots);
        for (int kind = 0; kind < probe.kinds; ++kind) key_ += char(probe.color[kind]), key_ += char(probe.count[kind]);
        if (recalled_.size() == MAX_RECALLED) recalled_.clear();
        auto [entry, is_new] = recalled_.try_emplace(key_);
        if (is_new) {
            entry->second.set_all(size());
            entry->second.keep(respond(probe), wanted);
        }
        return entry->second;
    }

    const PegResponse* respond(const Probe& probe) {
        kernel().respond(board_, probe, endings_.planes.data(), responses_.size(), responses_.data());
        return as_bytes(responses_.data());
    }

    // Other rules score whole codes, so each block of endings gets the common pegs before it.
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
        board_.score_blocks(guess, blocks_.data(), responses_.size(), any_responses_.data());
        return any_responses_.data();
    }

    const Board& board_;
    const Endings& endings_;
    const int common_;
    Pegs pegs_;
    Code start_ = 0;
    uint8_t local_[256], color_[256];  // between the board's colors and those of the endings
    std::vector<Plane> responses_, blocks_;
    std::vector<Response> any_responses_;
    Marks marks_;
    std::vector<Probe> probes_;
    std::string key_;
    std::unordered_map<std::string, Marks> recalled_;
};

}  // namespace mm
