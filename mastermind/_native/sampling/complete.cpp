// Builds the constraints, propagates them, and searches depth first.
#include "sampling/complete.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace mm::sampling {
namespace {

// The weights of `branch`. Deciding the colors before their places makes the search several times smaller.
constexpr int SLOT_PULL = 1 << 9, BLACKS_PULL = 1 << 10, TOTAL_PULL = 1 << 13;

}  // namespace

struct CompleteSearch::Run {
    size_t most;
    int64_t limit, metered;  // of `work_`
    WorkMeter meter;
    Listing found{{}, true};
};

CompleteSearch::CompleteSearch(const Equations& equations)
    : equations_(&equations), first_constraint_(equations.features() + 1), is_true_(2 * equations.features()) {
    const int slots = equations.slots, colors = equations.colors;
    for (const Equation& equation : equations.list) {
        for (int feature : equation.features) literals_.push_back(literal(feature, true));
        close_constraint(equation.sum, equation.sum);
    }
    for (int slot = 0; slot < slots; ++slot) {
        for (int color = 0; color < colors; ++color) literals_.push_back(literal(equations.peg(slot, color), true));
        close_constraint(1, 1);
    }
    for (int feature = equations.occurrence(0, 0); feature < equations.features(); ++feature)
        literals_.push_back(literal(feature, true));
    close_constraint(slots, slots);
    for (int color = 0; color < colors; ++color) {
        for (int k = 0; k < slots; ++k) {  // as many pegs as occurrences
            literals_.push_back(literal(equations.peg(k, color), true));
            literals_.push_back(literal(equations.occurrence(color, k), false));
        }
        close_constraint(slots, slots);
        for (int k = 1; k < slots; ++k) {  // an occurrence needs the one before it
            literals_.push_back(literal(equations.occurrence(color, k), true));
            literals_.push_back(literal(equations.occurrence(color, k - 1), false));
            close_constraint(0, 1);
        }
    }

    for (int each : literals_) ++first_constraint_[each / 2];
    std::partial_sum(first_constraint_.begin(), first_constraint_.end(), first_constraint_.begin());
    constraints_.resize(literals_.size());
    for (int constraint = int(room_.size()); constraint--;)
        for (int at = first_literal_[constraint]; at < first_literal_[constraint + 1]; ++at)
            constraints_[--first_constraint_[literals_[at] / 2]] = 2 * constraint + literals_[at] % 2;
    propagate();
}

// Makes a constraint of the literals that were added since the last one.
void CompleteSearch::close_constraint(int least, int most) {
    const Room room{most, int(literals_.size()) - first_literal_.back() - least};
    if (!room.trues || !room.falses) full_.push_back(int(room_.size()));
    room_.push_back(room);
    first_literal_.push_back(int(literals_.size()));
}

void CompleteSearch::set(int each) {
    is_true_[each] = true;
    trail_.push_back(each);
    const int first = first_constraint_[each / 2], end = first_constraint_[each / 2 + 1];
    for (int at = first; at < end; ++at) {
        Room& room = room_[constraints_[at] / 2];
        const int left = (constraints_[at] ^ each) % 2 ? --room.falses : --room.trues;
        conflict_ |= left < 0;
        if (!left && room.trues + room.falses) full_.push_back(constraints_[at] / 2);
    }
    work_ += 4 * (end - first);
}

void CompleteSearch::propagate() {
    for (size_t next = 0; next < full_.size() && !conflict_; ++next) {
        const int constraint = full_[next], negate = !room_[constraint].trues;
        for (int at = first_literal_[constraint]; at < first_literal_[constraint + 1] && !conflict_; ++at)
            if (!is_true_[literals_[at]] && !is_true_[literals_[at] ^ 1]) set(literals_[at] ^ negate);
        work_ += first_literal_[constraint + 1] - first_literal_[constraint];
    }
    full_.clear();
}

void CompleteSearch::undo(size_t decided) {
    for (conflict_ = false; trail_.size() > decided; trail_.pop_back()) {
        const int each = trail_.back();
        is_true_[each] = false;
        for (int at = first_constraint_[each / 2]; at < first_constraint_[each / 2 + 1]; ++at) {
            Room& room = room_[constraints_[at] / 2];
            ++((constraints_[at] ^ each) % 2 ? room.falses : room.trues);
        }
    }
}

// Returns a peg or an occurrence to decide next, or -1 if every slot has its color. A feature pulls towards a conflict
// in each equation that has little room for its value. The best feature does so with both values.
int CompleteSearch::branch() {
    const size_t equations = equations_->list.size();
    for (size_t constraint = 0; constraint < equations + equations_->slots; ++constraint) {
        const Room room = room_[constraint];
        if (!room.trues) continue;
        const int first = first_literal_[constraint], end = first_literal_[constraint + 1];
        const int weight = constraint >= equations                    ? SLOT_PULL
                           : equations_->is_peg(literals_[first] / 2) ? BLACKS_PULL
                                                                      : TOTAL_PULL;
        const Room pull{weight / room.trues, weight / room.falses + 1};
        for (int at = first; at < end; ++at) {
            const int each = literals_[at];
            if (is_true_[each] || is_true_[each ^ 1]) continue;
            Room& sum = pulls_[each / 2];
            if (!sum.falses) pulled_.push_back(each / 2);
            sum.trues += pull.trues, sum.falses += pull.falses;
        }
        work_ += 3 * (end - first);
    }
    int best = -1;
    int64_t strongest = -1;
    for (int feature : pulled_) {
        const Room sum = std::exchange(pulls_[feature], {});
        if (const int64_t pull = int64_t(sum.trues) * sum.falses; pull > strongest)
            strongest = pull, best = literal(feature, true);
    }
    pulled_.clear();
    work_ += int64_t(equations);
    return best;
}

void CompleteSearch::descend(Run& run) {
    const Equations& equations = *equations_;
    // The second branch goes on in this loop, so that the depth of the recursion is the number of true features.
    for (; !conflict_ && run.found.complete; propagate()) {
        const int chosen = branch();
        if (work_ > run.limit || run.found.codes.size() > run.most) {
            run.found.complete = false;
        } else if (chosen < 0) {
            Pegs& code = run.found.codes.emplace_back();
            for (int each : trail_)
                if (each % 2 == 0 && equations.is_peg(each / 2))
                    code[each / 2 % equations.slots] = uint8_t(each / 2 / equations.slots);
            work_ += int64_t(trail_.size());
            return;
        } else {
            const size_t decided = trail_.size();
            set(chosen), propagate();
            run.meter.spend(size_t(work_ - std::exchange(run.metered, work_)));
            descend(run);
            undo(decided);
            set(chosen ^ 1);
        }
    }
}

Listing CompleteSearch::list(size_t most, int64_t work, Control& control) const {
    Run run{most, work_ + work, work_, WorkMeter(control)};
    CompleteSearch copy(*this);
    copy.pulls_.resize(equations_->features());
    copy.descend(run);
    run.found.complete &= run.found.codes.size() <= most;
    std::sort(run.found.codes.begin(), run.found.codes.end());
    return std::move(run.found);
}

}  // namespace mm::sampling
