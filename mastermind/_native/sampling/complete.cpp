// Builds the constraints, propagates them, and searches depth first.
#include "sampling/complete.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "platform/compiler.hpp"
#include "platform/random.hpp"

namespace mm::sampling {
namespace {

// The weights of `branch`. Deciding the colors before their places makes the search several times smaller.
constexpr int SLOT_PULL = 1 << 9, BLACKS_PULL = 1 << 10, TOTAL_PULL = 1 << 13;

// Once the open slots allow so few codes, trying them all is quicker than deciding more features.
constexpr double MOST_TRIED = 4096;

}  // namespace

struct CompleteSearch::Run {
    size_t most;
    int64_t limit, metered;  // of `work_`
    WorkMeter meter;
    Listing found{{}, true};
    // For `try_codes`. A set of colors has a bit for each place in `palette`.
    struct Slot {
        int index;
        uint32_t colors;
    };
    std::array<uint8_t, 32> palette{};    // the colors that may occur
    std::array<Slot, MAX_SLOTS> slots{};  // they are filled from the last to the first
    Pegs code{};                          // so far
    uint8_t held[MAX_COLORS] = {};        // its count of each color
};

CompleteSearch::CompleteSearch(const Equations& equations)
    : features_(equations), clues_(int(equations.list.size())), first_use_(equations.features() + 1),
      is_true_(2 * equations.features()), hashes_(equations.features()) {
    const int slots = equations.slots, colors = equations.colors;
    literals_.reserve(2 * equations.features() + clues_ * slots);
    for (const Equation& equation : equations.list) {
        literals_.insert(literals_.end(), equation.literals.begin(), equation.literals.end());
        close_constraint(equation.sum);
        const uint64_t factor = mix(GOLDEN * constraints_.size());
        fitting_hash_ += factor * equation.sum;
        for (int each : equation.literals) {
            hashes_[each / 2] += each % 2 ? 0 - factor : factor;
            fitting_hash_ -= each % 2 * factor;
        }
    }
    for (int slot = 0; slot < slots; ++slot) {
        for (int color = 0; color < colors; ++color) literals_.push_back(literal(equations.peg(slot, color)));
        close_constraint(1);
    }
    for (int k = 0; k < slots; ++k)  // in this order, `branch` first tries multisets that have many arrangements
        for (int color = 0; color < colors; ++color) literals_.push_back(literal(equations.occurrence(color, k)));
    close_constraint(slots);
    for (int color = 0; color < colors; ++color) {
        for (int k = 0; k < slots; ++k) {
            literals_.push_back(literal(equations.peg(k, color)));
            literals_.push_back(literal(equations.occurrence(color, k), false));
        }
        close_constraint(slots);
    }

    for (int each : literals_) ++first_use_[each / 2];
    std::partial_sum(first_use_.begin(), first_use_.end(), first_use_.begin());
    uses_.resize(literals_.size());
    for (int constraint = int(constraints_.size()); constraint--;) {
        const int first = first_literal_[constraint];
        for (int at = first; at < first_literal_[constraint + 1]; ++at) {
            const uint32_t bit = constraint < clues_ ? 1u << (at - first) : 0;
            uses_[--first_use_[literals_[at] / 2]] = {constraint, literals_[at] % 2, bit};
            constraints_[constraint].open |= bit;
        }
    }
    for (int fact : equations.facts) {
        conflict_ |= holds(fact ^ 1);
        if (is_open(fact)) set(fact);
    }
    propagate();
}

// Makes a constraint of the literals that were added since the last one.
void CompleteSearch::close_constraint(int trues) {
    const int falses = int(literals_.size()) - first_literal_.back() - trues;
    conflict_ |= trues < 0 || falses < 0;
    if (!trues || !falses) full_.push_back(int(constraints_.size()));
    constraints_.push_back({{trues, falses}, 0});
    first_literal_.push_back(int(literals_.size()));
}

// A color's true occurrences are always its first ones, and its false ones the last. So the literal that this one
// implies cannot be false already.
void CompleteSearch::set(int each) {
    const int feature = each / 2, is_false = each % 2;
    is_true_[each] = true;
    trail_.push_back(each);
    const int first = first_use_[feature], end = first_use_[feature + 1];
    for (int at = first; at < end; ++at) {
        const Use use = uses_[at];
        Constraint& constraint = constraints_[use.constraint];
        constraint.open ^= use.bit;
        const int left = --constraint.room[use.is_negated ^ is_false];
        conflict_ |= left < 0;
        if (!left && constraint.room[0] + constraint.room[1]) full_.push_back(use.constraint);
    }
    work_ += 4 * (end - first);
    if (features_.is_peg(feature) || feature % features_.slots == (is_false ? features_.slots - 1 : 0)) return;
    if (const int implied = is_false ? each + 2 : each - 2; !holds(implied)) set(implied);
}

void CompleteSearch::propagate() {
    for (size_t next = 0; next < full_.size() && !conflict_; ++next) {
        const int constraint = full_[next], negate = !constraints_[constraint].room[0];
        const int* const room = constraints_[constraint].room;
        const int first = first_literal_[constraint];
        int at = first;
        for (; room[negate] && !conflict_; ++at)
            if (is_open(literals_[at])) set(literals_[at] ^ negate);
        work_ += at - first;
    }
    full_.clear();
}

// Sets a literal, draws the conclusions, calls `visit`, and takes all of that back.
template <class Visit>
void CompleteSearch::suppose(int each, Visit visit) {
    const size_t decided = trail_.size(), saved = saved_.size();
    saved_.insert(saved_.end(), constraints_.begin(), constraints_.end());
    set(each);
    propagate();
    visit();
    std::copy(saved_.begin() + saved, saved_.end(), constraints_.begin());
    saved_.resize(saved);
    for (; trail_.size() > decided; trail_.pop_back()) is_true_[trail_.back()] = false;
    conflict_ = false;
    work_ += int64_t(constraints_.size());
}

void CompleteSearch::probe(int each) {
    bool fails = false;
    if (!conflict_ && is_open(each)) suppose(each, [&] { fails = conflict_; });
    if (!fails) return;
    set(each ^ 1);
    propagate();
}

// Returns a literal to decide next. Some slot must be open. A literal pulls towards a conflict in each equation that
// has little room for it. The best feature does so with both values.
int CompleteSearch::branch() {
    for (int clue = 0; clue < clues_; ++clue) {
        const auto [room, open] = constraints_[clue];
        if (!open) continue;
        const int* const literals = &literals_[first_literal_[clue]];
        const int weight = features_.is_peg(literals[0] / 2) ? BLACKS_PULL : TOTAL_PULL;
        const int if_true = weight / room[0], if_false = weight / room[1];
        for (uint32_t rest = open; rest; rest &= rest - 1) {
            const int each = literals[lowest_bit(rest)];
            if (!pulls_[each]) pulled_.push_back(each / 2);
            pulls_[each] += if_true;
            pulls_[each ^ 1] += if_false;
        }
        work_ += 6 * (room[0] + room[1]);
    }
    int best = -1;
    int64_t strongest = -1;
    for (int feature : pulled_) {
        int64_t if_true = std::exchange(pulls_[literal(feature)], 0);
        int64_t if_false = std::exchange(pulls_[literal(feature, false)], 0);
        if (features_.is_peg(feature)) {
            if_true += SLOT_PULL;
            if_false += SLOT_PULL / constraints_[clues_ + feature % features_.slots].room[1];
        }
        if (if_true * if_false <= strongest) continue;
        strongest = if_true * if_false;
        best = literal(feature);
    }
    pulled_.clear();
    work_ += clues_;
    // If every clue is met already, the occurrences come first, and then the slots.
    for (int constraint = clues_ + features_.slots; best < 0; --constraint) {
        if (!constraints_[constraint].room[0]) continue;
        const int* each = &literals_[first_literal_[constraint]];
        while (!is_open(*each)) ++each;
        best = *each;
    }
    return best;
}

// Fills the first `left` of the run's slots in every way, with the `available` colors. `owed` is the number of true
// occurrences that the code so far lacks.
void CompleteSearch::try_codes(Run& run, int left, uint32_t available, uint64_t hash, int owed) {
    const auto [slot, colors] = run.slots[left - 1];
    for (uint32_t rest = colors & available; rest; rest &= rest - 1) {
        const uint8_t color = run.palette[lowest_bit(rest)];
        const int occurrence = features_.occurrence(color, run.held[color]);
        const int still_owed = owed - holds(literal(occurrence));
        const uint64_t next = hash + hashes_[occurrence] + hashes_[features_.peg(slot, color)];
        work_ += 6;
        if (still_owed >= left) continue;
        run.code[slot] = color;
        if (left > 1) {
            const uint32_t used_up = uint32_t(!may_be(occurrence + 1, true)) << lowest_bit(rest);
            ++run.held[color];
            try_codes(run, left - 1, available ^ used_up, next, still_owed);
            --run.held[color];
        } else if (next == fitting_hash_) {
            run.found.codes.push_back(run.code);
        }
    }
}

// Lists the codes that are left by trying each. Returns false, having done nothing, unless they are few.
bool CompleteSearch::try_all_codes(Run& run) {
    const int slots = features_.slots;
    double codes = 1;
    for (int slot = 0; slot < slots; ++slot) codes *= constraints_[clues_ + slot].room[1] + 1;
    if (codes > MOST_TRIED) return false;

    size_t kinds = 0;
    work_ += features_.colors;
    for (int color = 0; color < features_.colors; ++color) {
        if (!may_be(features_.occurrence(color, 0), true)) continue;
        if (kinds == run.palette.size()) return false;
        run.palette[kinds++] = uint8_t(color);
    }
    int open = 0, decided = slots;  // the decided slots go last, so that they are filled only once
    for (int slot = 0; slot < slots; ++slot) {
        uint32_t colors = 0;
        for (size_t kind = 0; kind < kinds; ++kind)
            colors |= uint32_t(may_be(features_.peg(slot, run.palette[kind]), true)) << kind;
        run.slots[constraints_[clues_ + slot].room[0] ? open++ : --decided] = {slot, colors};
    }
    work_ += slots * int(kinds);
    try_codes(run, slots, UINT32_MAX, 0, slots - constraints_[clues_ + slots].room[0]);
    return true;
}

void CompleteSearch::descend(Run& run) {
    // The second branch goes on in this loop, so that the depth of the recursion is the number of true features.
    for (; !conflict_ && run.found.complete; propagate()) {
        if (work_ > run.limit || run.found.codes.size() > run.most) {
            run.found.complete = false;
        } else if (try_all_codes(run)) {
            return;
        } else {
            const int chosen = branch();
            run.meter.spend(size_t(work_ - std::exchange(run.metered, work_)));
            suppose(chosen, [&] { descend(run); });
            set(chosen ^ 1);
        }
    }
}

Listing CompleteSearch::list(size_t most, int64_t work, Control& control) const {
    Run run{most, work_ + work, work_, WorkMeter(control)};
    CompleteSearch copy(*this);
    copy.pulls_.resize(is_true_.size());
    copy.descend(run);
    run.found.complete &= run.found.codes.size() <= most;
    if (run.found.codes.size() <= most) std::sort(run.found.codes.begin(), run.found.codes.end());
    return std::move(run.found);
}

}  // namespace mm::sampling
