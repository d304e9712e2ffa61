// The cooling schedule. The walk itself is in simd/walk.hpp.
#include "sampling/annealing.hpp"

#include <algorithm>
#include <cmath>

#include "board/kernel.hpp"

namespace mm::sampling {
namespace {

constexpr int STEP_WORK = 10;        // about the nanoseconds of a pair of steps, for each plane of a row
constexpr int MOST_STEPS = 1 << 14;  // between two looks at the meter
constexpr int FACT_WEIGHT = 2;       // many codes break a fact, such as "no repeats", so the walk needs a stronger push

// Walkers find the right region between two heats. There they cool slowly, and elsewhere a search for one code hurries.
constexpr double HOT = 0.25, COLD = 0.08, LAST_HEAT = 0.003;
constexpr double SLOW_FACTOR = 0.9, QUICK_FACTOR = 0.7;  // the most that the heat falls at once
constexpr int HURRY = 32;                                // times fewer steps
constexpr double PACE = 0.5;  // how much a standard deviation of the distance changes the logarithm of a weight
constexpr int FINAL_WALKS = 4;
constexpr int DETOURS = 8, DETOUR_STEPS = 80;

bool is_decisive(double heat) { return COLD < heat && heat < HOT; }

// Lowers the heat by as much as the spread of the distances allows, and draws the walkers again by their weights.
// Returns the mean weight.
double cool(std::vector<Walker>& walkers, double& heat, Stream& stream) {
    const int64_t count = int64_t(walkers.size());
    int64_t sum = 0, squares = 0;
    int least = walkers[0].distance;
    for (const Walker& walker : walkers) {
        sum += walker.distance;
        squares += int64_t(walker.distance) * walker.distance;
        least = std::min(least, walker.distance);
    }
    const double spread = std::sqrt(double(squares * count - sum * sum)) / double(count);
    const double factor = std::max(spread / (spread + PACE), is_decisive(heat) ? SLOW_FACTOR : QUICK_FACTOR);
    heat *= factor;

    constexpr double UNIT = 1 << 20;  // the weight of the nearest walker
    std::vector<int64_t> ends;        // of each walker's share of the total weight
    int64_t total = 0;
    for (const Walker& walker : walkers)
        ends.push_back(total += int64_t(UNIT * power(factor, walker.distance - least)));
    // The draws are evenly spaced, which adds less noise than independent ones.
    const std::vector<Walker> before = walkers;
    const int64_t offset = stream.below(uint32_t(total));
    for (int64_t i = 0, from = 0; i < count; ++i) {
        while (ends[from] <= (offset + i * total) / count) ++from;
        walkers[i] = before[from];
    }
    return double(total) / UNIT / double(count) * power(factor, least);
}

}  // namespace

double power(double base, int exponent) {
    double result = 1;
    for (; exponent; exponent /= 2) {
        result *= exponent % 2 ? base : 1;
        base *= base;
    }
    return result;
}

Landscape::Landscape(const Equations& all, const CompleteSearch& known)
    : equations(all), allowed(all.occurrence(0, 0)) {
    for (int slot = 0; slot < all.slots; ++slot) {
        first_peg.push_back(uint32_t(pegs.size()));
        for (int color = 0; color < all.colors; ++color)
            if ((allowed[all.peg(slot, color)] = known.may_be(all.peg(slot, color), true)))
                pegs.push_back({uint8_t(slot), uint8_t(color)});
    }
    first_peg.push_back(uint32_t(pegs.size()));

    // The walk cannot break a fact about a peg. Those about occurrences share the lane after the last equation.
    width = blocks_for(all.list.size() + 1);
    rows.resize(all.features() * width);
    start.resize(width);
    uint8_t* const misses = as_bytes(start.data());
    std::fill_n(misses, width * LANES, MET);
    auto add = [&](size_t lane, int each, int weight) {
        as_bytes(&rows[each / 2 * width])[lane] = uint8_t(each % 2 ? -weight : weight);
        misses[lane] += uint8_t(each % 2 * weight);
    };
    for (size_t lane = 0; lane < all.list.size(); ++lane) {
        misses[lane] -= uint8_t(all.list[lane].sum);
        for (int each : all.list[lane].literals) add(lane, each, 1);
    }
    for (int fact : known.facts())
        if (!all.is_peg(fact / 2)) add(all.list.size(), fact ^ 1, FACT_WEIGHT);
}

Pegs Landscape::any_code(Stream& stream) const {
    Pegs code{};
    for (int slot = 0; slot < equations.slots; ++slot)
        code[slot] = pegs[first_peg[slot] + stream.below(first_peg[slot + 1] - first_peg[slot])].color;
    return code;
}

double Landscape::codes() const {
    double count = 1;
    for (int slot = 0; slot < equations.slots; ++slot) count *= first_peg[slot + 1] - first_peg[slot];
    return count;
}

Heat::Heat(double heat) {
    double chance = DRAWS;
    for (int growth = 1, end = DRAWS; end; ++growth) {
        chance *= heat;
        const int taken = growth < UINT8_MAX ? (int(2 * chance) + 1) / 2 : 0;  // of the draws, rounded
        std::fill(refused_growth + taken, refused_growth + end, uint8_t(growth));
        end = taken;
    }
}

Annealed anneal(const Landscape& landscape, Goal goal, size_t count, int steps, Stream& stream, WorkMeter& meter) {
    std::vector<Walker> walkers(count);
    for (Walker& walker : walkers) walker.code = landscape.any_code(stream);
    Annealed found{{}, landscape.codes()};
    const bool wants_one = goal == Goal::ONE_CODE;
    auto walk = [&](Walker& walker, const Heat& heat, int left, bool until_fit) {
        do {
            const int now = std::min(left, MOST_STEPS);
            kernel().walk(landscape, heat, now, until_fit, walker, stream);
            const size_t work = (now + landscape.equations.slots) * STEP_WORK * landscape.width;
            found.work += int64_t(work);
            meter.spend(work);
        } while ((left -= MOST_STEPS) > 0 && (walker.distance || !until_fit));
    };
    auto walk_all = [&](const Heat& heat, int each) {  // returns the number of walkers that fit
        const size_t before = found.codes.size();
        for (Walker& walker : walkers) {
            walk(walker, heat, each, wants_one);
            if (walker.distance) continue;
            // The first code to be met is more often one that is easy to reach. So the walker makes some detours, and
            // moves on with each that ends on a code that fits. That about halves the spread of the codes' chances.
            for (int detour = 0; wants_one && detour < DETOURS; ++detour) {
                Walker away = walker;
                walk(away, heat, DETOUR_STEPS, false);
                if (!away.distance) walker = away;
            }
            found.codes.push_back(walker.code);
            if (wants_one) return count;
        }
        return found.codes.size() - before;
    };

    // Once a quarter of the walkers fit, their share stands for the rest of the cooling.
    double heat = 1;
    size_t fitting = walk_all(Heat(heat), 0);
    while (4 * fitting < count && heat > LAST_HEAT) {
        found.estimate *= cool(walkers, heat, stream);
        fitting = walk_all(Heat(heat), wants_one && !is_decisive(heat) ? steps / HURRY : steps);
    }
    if (wants_one) return found;
    for (int done = 1; done < FINAL_WALKS; ++done) fitting += walk_all(Heat(heat), steps);
    found.estimate *= double(fitting) / double(count * FINAL_WALKS);
    std::sort(found.codes.begin(), found.codes.end());
    found.codes.erase(std::unique(found.codes.begin(), found.codes.end()), found.codes.end());
    return found;
}

}  // namespace mm::sampling
