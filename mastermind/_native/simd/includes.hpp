// Every header that the loops use. loops.hpp cannot include them itself, because it is included inside a namespace.
// They also have to come before AVX2 is enabled, so that their inline functions run on any processor.
#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <numeric>
#include <utility>

#include "board/kernel.hpp"
#include "deep/multiset_table.hpp"
#include "one_step/multiset_search.hpp"
#include "one_step/part_screen.hpp"
#include "one_step/small_sets.hpp"
#include "platform/bits.hpp"
#include "platform/compiler.hpp"
#include "play/halves.hpp"
#include "sampling/annealing.hpp"
