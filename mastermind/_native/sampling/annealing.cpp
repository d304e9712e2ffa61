// The cooling schedules. The walk itself is in simd/walk.hpp.
#include "sampling/annealing.hpp"

#include <algorithm>
#include <cmath>

#include "board/kernel.hpp"

namespace mm::sampling {
namespace {

constexpr int STEP_WORK = 8;         // about the nanoseconds of a pair of steps, for each plane of a row
constexpr int MOST_STEPS = 1 << 14;  // between two looks at the meter

// One walker cools slowly at first, since that is where it finds the right region, and then quickly. Boards differ in
// the heat that suits them, so each start takes one of several.
constexpr int STAGES = 16, SLOW_STAGES = 12;
constexpr double FIRST_HEATS[] = {0.15, 0.2, 0.3}, SLOW_FACTOR = 0.96, QUICK_FACTOR = 0.6;
constexpr int DETOURS = 8, DETOUR_STEPS = 80;

constexpr double LAST_HEAT = 0.003, LEAST_FACTOR = 0.7;  // of a population
constexpr double PACE = 0.5;  // how much a standard deviation of the distance changes the logarithm of a weight
constexpr int FINAL_WALKS = 4;

void walk(const Landscape& landscape, const Heat& heat, int64_t steps, bool until_fit, Walker& walker, Stream& stream,
          WorkMeter& meter) {
    do {
        const int now = int(std::min<int64_t>(steps, MOST_STEPS));
        kernel().walk(landscape, heat, now, until_fit, walker, stream);
        meter.spend((now + landscape.equations.slots) * STEP_WORK * landscape.width);
    } while ((steps -= MOST_STEPS) > 0 && (walker.distance || !until_fit));
}

double power(double base, int exponent) {
    double result = 1;
    for (; exponent; exponent /= 2, base *= base) result *= exponent % 2 ? base : 1;
    return result;
}

// Lowers the heat by as much as the spread of the distances allows, and draws the walkers again by their weights.
// Returns the mean weight.
double cool(std::vector<Walker>& walkers, double& heat, Stream& stream) {
    const int64_t count = int64_t(walkers.size());
    int64_t sum = 0, squares = 0;
    int least = walkers[0].distance;
    for (const Walker& walker : walkers) {
        sum += walker.distance, squares += int64_t(walker.distance) * walker.distance;
        least = std::min(least, walker.distance);
    }
    const double spread = std::sqrt(double(squares * count - sum * sum)) / double(count);
    const double factor = std::max(spread / (spread + PACE), LEAST_FACTOR);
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

Landscape::Landscape(const Equations& all, const CompleteSearch& known)
    : equations(all), allowed(all.occurrence(0, 0)) {
    for (int slot = 0; slot < all.slots; ++slot) {
        first_peg.push_back(uint32_t(pegs.size()));
        for (int color = 0; color < all.colors; ++color)
            if ((allowed[all.peg(slot, color)] = known.may_be(all.peg(slot, color), true)))
                pegs.push_back({uint8_t(slot), uint8_t(color)});
    }
    first_peg.push_back(uint32_t(pegs.size()));

    // An equation whose pegs are all decided holds throughout the walk, and needs no lane.
    auto can_vary = [&](int feature) {
        return !all.is_peg(feature) || (allowed[feature] && known.may_be(feature, false));
    };
    std::vector<const Equation*> open;
    for (const Equation& equation : all.list)
        if (std::any_of(equation.features.begin(), equation.features.end(), can_vary)) open.push_back(&equation);
    width = std::max<size_t>(blocks_for(open.size()), 1);
    rows.resize(all.features() * width), targets.resize(width);
    for (size_t lane = 0; lane < open.size(); ++lane) {
        as_bytes(targets.data())[lane] = uint8_t(open[lane]->sum * open[lane]->weight);
        for (int feature : open[lane]->features) as_bytes(&rows[feature * width])[lane] = uint8_t(open[lane]->weight);
    }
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

Heat::Heat(double heat) : chance{} {
    double next = 1 << BITS;
    for (int growth = 0; growth <= MOST_GROWTH && next >= 1; ++growth, next *= heat) chance[growth] = uint32_t(next);
}

// The first code to be met is more often one that is easy to reach. So the walker then makes some detours, and moves on
// with each that ends on a code that fits. That about halves the spread of the chances of the codes.
std::optional<Pegs> anneal(const Landscape& landscape, int64_t work, Stream& stream, WorkMeter& meter) {
    Walker walker{landscape.any_code(stream)};
    const int64_t steps = work / STAGES / STEP_WORK / int64_t(landscape.width) + 1;
    double heat = FIRST_HEATS[stream.below(uint32_t(std::size(FIRST_HEATS)))];
    for (int stage = 0; stage < STAGES; heat *= stage++ < SLOW_STAGES ? SLOW_FACTOR : QUICK_FACTOR) {
        const Heat chances(heat);
        walk(landscape, chances, steps, true, walker, stream, meter);
        if (walker.distance) continue;
        for (int detour = 0; detour < DETOURS; ++detour) {
            Walker away = walker;
            walk(landscape, chances, DETOUR_STEPS, false, away, stream, meter);
            if (!away.distance) walker = away;
        }
        return walker.code;
    }
    return std::nullopt;
}

Population cool_population(const Landscape& landscape, size_t count, int steps, Stream& stream, Control& control) {
    std::vector<Walker> walkers(count);
    for (Walker& walker : walkers) walker.code = landscape.any_code(stream);
    Population found{{}, landscape.codes()};
    WorkMeter meter(control);
    double heat = 1;
    auto walk_all = [&](int each) {  // returns the number of walkers that fit
        const Heat chances(heat);
        const size_t before = found.codes.size();
        for (Walker& walker : walkers) {
            walk(landscape, chances, each, false, walker, stream, meter);
            if (!walker.distance) found.codes.push_back(walker.code);
        }
        return found.codes.size() - before;
    };
    // Once a quarter of the walkers fit, their share stands for the rest of the cooling.
    size_t fitting = walk_all(0);
    for (; 4 * fitting < count && heat > LAST_HEAT; fitting = walk_all(steps))
        found.estimate *= cool(walkers, heat, stream);
    for (int done = 1; done < FINAL_WALKS; ++done) fitting += walk_all(steps);
    found.estimate *= double(fitting) / double(count * FINAL_WALKS);
    std::sort(found.codes.begin(), found.codes.end());
    found.codes.erase(std::unique(found.codes.begin(), found.codes.end()), found.codes.end());
    return found;
}

}  // namespace mm::sampling
