// Rewrites equations as shorter ones that the same codes fit.
//
// Two guesses that differ in one peg give two long equations that are nearly the same. Annealing counts a miss in their
// common part twice, and in a whole game of such guesses so often that the walk freezes before it has met the rest. The
// complete search sees nothing in either until most of it is decided. But their difference has only two literals, and
// usually decides both. So three steps are repeated until they find nothing new:
//
// - Subtract one equation from another, if that shortens it. Adding it back gives the old one, so nothing is lost.
// - Draw conclusions, and try each literal of the short equations to see whether it leads to a contradiction.
// - Take the decided features out of the equations, and keep them as facts.
#pragma once

#include "sampling/complete.hpp"

namespace mm::sampling {

// Rewrites `equations`, and returns the complete search for them.
CompleteSearch simplify(Equations& equations, Control& control);

}  // namespace mm::sampling
