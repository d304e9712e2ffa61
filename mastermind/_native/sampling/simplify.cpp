// The three steps of simplifying.
#include "sampling/simplify.hpp"

#include <algorithm>

namespace mm::sampling {
namespace {

constexpr size_t NEIGHBORS = 256;  // on each side; the limit keeps thousands of clues from taking quadratic time
constexpr size_t MOST_PROBED = 4;  // literals of an equation

// Subtracts `other`, or its negation if `flip` is 1. `in` marks the literals of `equation`, and has none of the
// negations of those that are subtracted.
void subtract(Equation& equation, const Equation& other, int flip, std::vector<uint8_t>& in) {
    std::vector<int>& literals = equation.literals;
    equation.sum -= flip ? int(other.literals.size()) - other.sum : other.sum;
    for (int each : other.literals) {
        each ^= flip;
        if (in[each]) {
            in[each] = false;
            literals.erase(std::find(literals.begin(), literals.end(), each));
        } else {  // -x is (not x) - 1
            in[each ^ 1] = true;
            literals.push_back(each ^ 1);
            ++equation.sum;
        }
    }
}

// Subtracts from one equation whichever other shortens it most, until none does. Returns whether any did.
bool shorten(std::vector<Equation>& list, size_t which, std::vector<uint8_t>& in, WorkMeter& meter) {
    Equation& equation = list[which];
    const size_t length = equation.literals.size();
    const size_t first = which - std::min(which, NEIGHBORS), end = std::min(list.size(), which + NEIGHBORS);
    for (int each : equation.literals) in[each] = true;
    for (;;) {
        const Equation* best = nullptr;
        int best_gain = 0, best_flip = 0;
        for (size_t at = first; at < end; ++at) {
            const Equation& other = list[at];
            int same = 0, opposite = 0;
            for (int each : other.literals) {
                same += in[each];
                opposite += in[each ^ 1];
            }
            const int gain = 2 * (same + opposite) - int(other.literals.size());
            if (gain <= best_gain || at == which || (same && opposite)) continue;  // with both, a literal would double
            best = &other;
            best_gain = gain;
            best_flip = opposite > 0;
        }
        meter.spend((end - first) * MAX_SLOTS);
        if (!best) break;
        subtract(equation, *best, best_flip, in);
    }
    for (int each : equation.literals) in[each] = false;
    return equation.literals.size() < length;
}

bool shorten_all(Equations& equations, WorkMeter& meter) {
    std::vector<uint8_t> in(2 * equations.features());
    bool has_changed = false;
    for (size_t which = equations.list.size(); which--;) has_changed |= shorten(equations.list, which, in, meter);
    return has_changed;
}

void remove_decided(Equations& equations, const CompleteSearch& known) {
    equations.facts = known.facts();
    for (auto& [literals, sum] : equations.list) {
        size_t kept = 0;
        for (int each : literals) {
            if (known.holds(each)) --sum;
            else if (!known.holds(each ^ 1)) literals[kept++] = each;
        }
        literals.resize(kept);
    }
    auto is_empty = [](const Equation& equation) { return equation.literals.empty(); };
    equations.list.erase(std::remove_if(equations.list.begin(), equations.list.end(), is_empty), equations.list.end());
}

}  // namespace

CompleteSearch simplify(Equations& equations, Control& control) {
    WorkMeter meter(control);
    shorten_all(equations, meter);
    for (;;) {
        CompleteSearch search(equations);
        for (const Equation& equation : equations.list) {
            if (equation.literals.size() > MOST_PROBED) continue;
            for (int each : equation.literals) {
                search.probe(each);
                search.probe(each ^ 1);
            }
            meter.spend(size_t(equations.features()));
        }
        if (search.is_contradictory()) return search;
        remove_decided(equations, search);
        if (!shorten_all(equations, meter)) return search;
    }
}

}  // namespace mm::sampling
