// Sorts the colors into classes, searches for relabelings, and compares a guess with its images.
#include "board/symmetry.hpp"

#include <algorithm>
#include <functional>

namespace mm {
namespace {

// Twenty slots can have billions of symmetries. Any subset of them is sound.
constexpr size_t MAX_RELABELINGS = 1024;
constexpr int MAX_STEPS = 50'000;

}  // namespace

Symmetry::Symmetry(const Board& board, const std::vector<Clue>* clues, const Colors& played, const Colors& present)
    : board_(board), clues_(clues), opening_(clues && clues->empty()) {
    uint8_t last[KINDS] = {NO_COLOR, NO_COLOR, NO_COLOR};
    std::fill_n(first_, KINDS, NO_COLOR);
    for (int index = 0; index < board.colors; ++index) {
        uint8_t color = uint8_t(index);
        Kind kind = kind_[color] = !present[color] ? ABSENT : played[color] ? DISTINCT : UNPLAYED;
        before_[color] = after_[color] = NO_COLOR, skipped_[color] = 0;
        if (kind == DISTINCT) continue;
        if (last[kind] == NO_COLOR) {
            first_[kind] = last[kind] = color;
            after_[color] = color;
        } else if (kind == ABSENT && board.guesses_repeat()) {
            before_[color] = color;
        } else {
            before_[color] = last[kind];
            after_[last[kind]] = color;
            last[kind] = color;
        }
    }

    for (int slot = 0; slot < board.slots; ++slot) {
        equal_slot_[slot] = -1;
        for (int other = 0; clues && other < slot; ++other) {
            auto alike = [&](const Clue& clue) { return board.peg(clue.guess, slot) == board.peg(clue.guess, other); };
            if (std::all_of(clues->begin(), clues->end(), alike)) equal_slot_[slot] = int8_t(other);
        }
    }
}

void Symmetry::find_relabelings() {
    if (!clues_ || opening_) return;
    Relabeling relabeling{{}, std::vector<uint8_t>(board_.colors, NO_COLOR)};
    int steps = 0;
    extend_relabeling(relabeling, 0, 0, steps);
    relabelings_.erase(relabelings_.begin());  // the first one found changes nothing
}

// Chooses the source of `slot` so that each guess, moved and renamed, is still itself. A renaming
// that passes for every slot maps the played colors onto themselves, and so is one to one.
void Symmetry::extend_relabeling(Relabeling& relabeling, int slot, uint32_t taken, int& steps) {
    if (slot == board_.slots) return relabelings_.push_back(relabeling);
    for (int source = 0; source < board_.slots; ++source) {
        if (taken >> source & 1) continue;
        if (relabelings_.size() == MAX_RELABELINGS || ++steps > MAX_STEPS) return;
        std::vector<uint8_t> named = relabeling.color;
        bool holds = std::all_of(clues_->begin(), clues_->end(), [&](const Clue& clue) {
            uint8_t& name = relabeling.color[board_.peg(clue.guess, source)];
            if (name == NO_COLOR) name = board_.peg(clue.guess, slot);
            return name == board_.peg(clue.guess, slot);
        });
        relabeling.source[slot] = uint8_t(source);
        if (holds) extend_relabeling(relabeling, slot + 1, taken | 1u << source, steps);
        relabeling.color = std::move(named);
    }
}

// Applies `relabeling`, and gives the colors of each class their earliest names. Calls `take` with each slot and its
// new color, until `take` returns false.
template <class Take>
void Symmetry::map(const Pegs& pegs, const Relabeling* relabeling, Take take) const {
    uint8_t next[KINDS] = {NO_COLOR, first_[UNPLAYED], first_[ABSENT]};
    Pegs moved, named;
    for (int slot = 0; slot < board_.slots; ++slot) {
        uint8_t color = pegs[relabeling ? relabeling->source[slot] : slot];
        if (relabeling && relabeling->color[color] != NO_COLOR) color = relabeling->color[color];
        moved[slot] = color;
        if (Kind kind = kind_[color]; kind != DISTINCT) {
            int seen = 0;
            while (moved[seen] != color) ++seen;
            if (seen < slot) {
                color = named[seen];
            } else {
                color = next[kind];
                next[kind] = after_[color];
            }
        }
        if (!take(slot, named[slot] = color)) return;
    }
}

Pegs Symmetry::image(const Pegs& pegs, const Relabeling* relabeling) const {
    Pegs mapped{};
    map(pegs, relabeling, [&](int slot, uint8_t color) { return mapped[slot] = color, true; });
    return mapped;
}

bool Symmetry::image_is_earlier(const Pegs& pegs, const Relabeling* relabeling) const {
    bool earlier = false;
    map(pegs, relabeling, [&](int slot, uint8_t color) { return earlier = color < pegs[slot], color == pegs[slot]; });
    return earlier;
}

Pegs Symmetry::first_image(Pegs pegs) const {
    pegs = image(pegs, nullptr);
    if (opening_) {  // the colors are now the first few; they go in runs, longest first
        uint8_t runs[MAX_SLOTS] = {};
        for (int slot = 0; slot < board_.slots; ++slot) ++runs[pegs[slot]];
        std::sort(runs, runs + board_.slots, std::greater<>());
        auto place = pegs.begin();
        for (int color = 0; color < board_.slots; ++color) place = std::fill_n(place, runs[color], uint8_t(color));
    }
    for (const Relabeling& relabeling : relabelings_)
        if (image_is_earlier(pegs, &relabeling)) pegs = image(pegs, &relabeling);
    return pegs;
}

bool Symmetry::is_first(const Pegs& pegs) const {
    // With many slots, most relabelings only exchange equal slots, and too few of them are found to show this.
    for (int slot = 0; slot < board_.slots; ++slot)
        if (equal_slot_[slot] >= 0 && pegs[slot] < pegs[equal_slot_[slot]]) return false;
    if (image_is_earlier(pegs, nullptr)) return false;
    // An opening has no absent or played colors, so the test above has kept every peg below `slots`.
    if (opening_) return std::equal(pegs.begin(), pegs.begin() + board_.slots, first_image(pegs).begin());
    return std::none_of(relabelings_.begin(), relabelings_.end(),
                        [&](const Relabeling& relabeling) { return image_is_earlier(pegs, &relabeling); });
}

}  // namespace mm
