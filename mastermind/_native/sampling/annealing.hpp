// Annealing: a random walk over codes that is drawn towards those that fit the equations.
//
// A code's distance is the sum of its misses in all equations, so it is zero if the code fits. A step changes one peg
// or exchanges two. It is taken if the distance does not grow, and otherwise with the chance heat^growth. In the long
// run the walk then visits each code in proportion to heat^distance (Metropolis and others, 1953). So at any heat, all
// codes that fit are equally likely.
//
// Results must be the same on every machine. So no function of the math library but `sqrt` is used, and no product is
// added to anything in floating point, which a compiler could fuse into one operation.
#pragma once

#include <optional>

#include "platform/random.hpp"
#include "sampling/complete.hpp"

namespace mm::sampling {

// The equations in the form that `Kernel::walk` needs: a lane for each, in rows of `width` planes.
struct Landscape {
    // `known` must not be contradictory. The walk keeps to the pegs that it has not ruled out.
    Landscape(const Equations& equations, const CompleteSearch& known);

    const Plane* row(int feature) const { return &rows[feature * width]; }
    Pegs any_code(Stream& stream) const;
    double codes() const;  // how many `any_code` can give

    struct Peg {
        uint8_t slot, color;
    };

    const Equations& equations;
    size_t width;
    std::vector<Plane> rows;     // for each feature: the weight of each equation that has it
    std::vector<Plane> targets;  // each equation's sum times its weight
    std::vector<char> allowed;   // for each peg feature
    std::vector<Peg> pegs;       // the allowed ones, by slot
    std::vector<uint32_t> first_peg;
};

struct Heat {
    static constexpr int BITS = 24, MOST_GROWTH = 63;

    explicit Heat(double heat);

    uint32_t chance[MOST_GROWTH + 1];  // of a step that makes the distance grow by so much, out of 2^BITS
};

struct Walker {
    Pegs code;
    int distance = -1;  // unknown until the first walk
};

// Cools one walker over about `work` nanoseconds, and returns a code that fits if it meets one.
std::optional<Pegs> anneal(const Landscape& landscape, int64_t work, Stream& stream, WorkMeter& meter);

struct Population {
    std::vector<Pegs> codes;  // those that were met and fit: sorted, and each once
    double estimate = 0;      // of the number of all codes that fit
};

// Population annealing (Hukushima and Iba, 2003). Many walkers start on random codes, and cool together. When the heat
// falls by some factor, each walker is weighted by factor^distance, and they are drawn again by those weights. The mean
// weight is the factor by which the sum of heat^distance over all codes falls. That sum starts as the number of codes,
// and ends as the number that fit. At each heat, every walker takes `steps` pairs of steps.
Population cool_population(const Landscape& landscape, size_t walkers, int steps, Stream& stream, Control& control);

}  // namespace mm::sampling
