// The possibilities of a board that is too large to count: drawing them, and counting or estimating them.
//
// Annealing finds codes quickly while many fit, but proves nothing. The complete search is quick when the clues leave
// few. Each job here simplifies the equations and then combines the two. Its work is bounded by counts and never by the
// clock, so its result depends only on its arguments.
#pragma once

#include "platform/control.hpp"
#include "platform/random.hpp"
#include "sampling/equations.hpp"

namespace mm::sampling {

struct Found {
    std::vector<Pegs> codes;
    bool proven = false;  // see the function that returns it
    double estimate = 0;
};

// Draws `count` codes that fit, nearly uniformly. After about `work` nanoseconds of annealing, it may stop short.
// `proven` means that no code fits. A complete search may list up to `most` codes to draw from.
Found draw_codes(Equations equations, size_t count, size_t most, int64_t work, Stream& stream, Control& control);

// A short complete search. If `proven`, the codes are all that fit, in order. Otherwise there are none, and `estimate`
// is the number that the search met. It stops when that is more than `most`.
Found list_codes(Equations equations, size_t most, Control& control);

// If `proven`, the codes are all that fit, and there are at most `most`. Otherwise they are a sample of some hundreds,
// or fewer if they are hard to find, and `estimate` is for the number of all. Either way they are sorted and distinct.
Found survey(Equations equations, size_t most, Control& control);

// As `Position::color_usage`, but with only the conclusions that need no search. So it may have too many bits set.
std::vector<std::pair<uint32_t, uint32_t>> loose_color_usage(Equations equations, Control& control);

}  // namespace mm::sampling
