// Annealing: a random walk over codes that is drawn towards those that fit the equations.
//
// An equation that a code misses by m > 0 adds 2m - 1 to its distance, which is thus zero if the code fits. A step
// changes one peg or exchanges two. It is taken if the distance does not grow, and otherwise with the chance
// heat^growth. In the long run the walk then visits each code in proportion to heat^distance (Metropolis and others,
// 1953). So at any heat, all codes that fit are equally likely.
//
// Results must be the same on every machine. So no function of the math library but `sqrt` is used, and no product is
// added to anything in floating point, which a compiler could fuse into one operation.
#pragma once

#include "platform/random.hpp"
#include "sampling/complete.hpp"

namespace mm::sampling {

double power(double base, int exponent);

// The equations in the form that `Kernel::walk` needs: a lane for each, in rows of `width` planes. A code's lanes are
// `start` plus the rows of its true features, modulo 256. A lane is then MET plus the amount by which it misses.
struct Landscape {
    // `known` must not be contradictory. The walk keeps to the pegs that it has not ruled out.
    Landscape(const Equations& equations, const CompleteSearch& known);

    const Plane* row(int feature) const { return &rows[feature * width]; }
    Pegs any_code(Stream& stream) const;
    double codes() const;  // how many `any_code` can give

    static constexpr int MET = 128;

    struct Peg {
        uint8_t slot, color;
    };

    const Equations& equations;
    size_t width;
    std::vector<Plane> rows;  // by feature
    std::vector<Plane> start;
    std::vector<char> allowed;  // for each peg feature
    std::vector<Peg> pegs;      // the allowed ones, by slot
    std::vector<uint32_t> first_peg;
};

struct Heat {
    static constexpr int DRAWS = 1 << 12;

    explicit Heat(double heat);

    uint8_t refused_growth[DRAWS];  // for each random draw: the least growth of the distance that it refuses
};

struct Walker {
    Pegs code;
    int distance = -1;  // unknown until the first walk
};

enum class Goal { ONE_CODE, ESTIMATE };

struct Annealed {
    std::vector<Pegs> codes;  // those that were met and fit: sorted, and each once
    double estimate = 0;      // of the number of all codes that fit; it is very rough if the goal was one code
    int64_t work = 0;
};

// Population annealing (Hukushima and Iba, 2003). The walkers start on random codes, and cool together. When the heat
// falls by some factor, each walker is weighted by factor^distance, and they are drawn again by those weights. The mean
// weight is the factor by which the sum of heat^distance over all codes falls. That sum starts as the number of codes,
// and ends as the number that fit. At each heat, every walker takes up to `steps` pairs of steps.
Annealed anneal(const Landscape& landscape, Goal goal, size_t walkers, int steps, Stream& stream, WorkMeter& meter);

}  // namespace mm::sampling
