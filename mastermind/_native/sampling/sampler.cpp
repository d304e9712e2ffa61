// Decides how much work goes to annealing, and how much to the complete search. Work is in units of about a nanosecond.
#include "sampling/sampler.hpp"

#include <algorithm>
#include <utility>

#include "sampling/annealing.hpp"
#include "sampling/simplify.hpp"

namespace mm::sampling {
namespace {

constexpr int FIRST_STEPS = 384;
constexpr double STEPS_GROWTH = 1.3, WALKERS_GROWTH = 1.1;  // with each failure
constexpr int MOST_FAILURES = 50;                           // that count, so that the steps fit an int
constexpr int64_t FIRST_SEARCH = 50'000;
constexpr int ANNEALING_SHARE = 5;  // the complete search gets its turn when annealing has had so many times its work

constexpr int64_t QUICK_SEARCH = 1'000'000, LISTING_SEARCH = 50'000'000, PROVING_SEARCH = 1'000'000'000;
constexpr int64_t SHORT_SEARCH = 10'000'000;  // about the work of an estimate
constexpr double WORTH_PROVING = 10;          // codes, by the estimate

constexpr size_t WALKERS = 256;
constexpr size_t ENOUGH_CODES = 64;  // with fewer, the estimate is poor, and the population cools again more slowly
constexpr int COOLINGS = 3;

}  // namespace

// Annealing starts with one quick walker. After each failure, more walkers cool more slowly. The complete search gets a
// share of the work.
Found draw_codes(Equations equations, size_t count, size_t most, int64_t work, Stream& stream, Control& control) {
    const CompleteSearch search = simplify(equations, control);
    if (search.is_contradictory()) return {{}, true};
    const Landscape landscape(equations, search);
    WorkMeter meter(control);
    Found found;
    Listing listing;
    int64_t searching = FIRST_SEARCH, spent = 0;
    int failures = 0;
    while (found.codes.size() < count) {
        if (listing.complete || spent > work) {
            if (listing.codes.empty()) return {found.codes, listing.complete};
            found.codes.push_back(listing.codes[stream.below(uint32_t(listing.codes.size()))]);
            meter.spend(100);
        } else if (spent > ANNEALING_SHARE * searching && listing.codes.size() <= most) {
            listing = search.list(most, searching, control);
            searching *= 3;
        } else {
            const Annealed annealed = anneal(landscape, Goal::ONE_CODE, size_t(power(WALKERS_GROWTH, failures)),
                                             int(FIRST_STEPS * power(STEPS_GROWTH, failures)), stream, meter);
            spent += annealed.work;
            failures = std::clamp(annealed.codes.empty() ? failures + 1 : failures - 2, 0, MOST_FAILURES);
            if (!annealed.codes.empty()) found.codes.push_back(annealed.codes[0]);
        }
    }
    return found;
}

Found list_codes(Equations equations, size_t most, Control& control) {
    Listing listing = simplify(equations, control).list(most, SHORT_SEARCH, control);
    if (listing.complete) return {std::move(listing.codes), true};
    return {{}, false, double(listing.codes.size())};
}

Found survey(Equations equations, size_t most, Control& control) {
    const CompleteSearch search = simplify(equations, control);
    Listing listing = search.list(most, QUICK_SEARCH * int64_t(equations.list.size() / LANES + 1), control);
    if (listing.complete) return {std::move(listing.codes), true};

    const Landscape landscape(equations, search);
    WorkMeter meter(control);
    Stream stream{0};
    Annealed population;
    int steps = std::clamp(int(landscape.pegs.size()) / 4, 50, 500);
    int64_t searched = 0;
    for (int cooling = 0; cooling < COOLINGS && population.codes.size() < ENOUGH_CODES; ++cooling, steps *= 4) {
        Annealed next = anneal(landscape, Goal::ESTIMATE, WALKERS, steps, stream, meter);
        if (!next.codes.empty()) population = std::move(next);
        // A population that is too quick can miss all codes, so only the last one justifies a long search.
        const bool is_last = cooling + 1 == COOLINGS;
        const int64_t work = is_last && population.estimate <= WORTH_PROVING ? PROVING_SEARCH : LISTING_SEARCH;
        if (population.estimate <= 2 * double(most) && work > searched && listing.codes.size() <= most) {
            listing = search.list(most, searched = work, control);
            if (listing.complete) return {std::move(listing.codes), true};
        }
    }
    const size_t known = std::max(population.codes.size(), listing.codes.size());
    if (population.codes.empty()) {
        population.codes = std::move(listing.codes);
        std::sort(population.codes.begin(), population.codes.end());
    }
    return {std::move(population.codes), false, std::max(population.estimate, double(known))};
}

std::vector<std::pair<uint32_t, uint32_t>> loose_color_usage(Equations equations, Control& control) {
    const CompleteSearch known = simplify(equations, control);
    std::vector<std::pair<uint32_t, uint32_t>> usage(equations.colors);
    for (int color = 0; color < equations.colors; ++color) {
        auto& [places, times] = usage[color];
        for (int slot = 0; slot < equations.slots; ++slot)
            places |= uint32_t(known.may_be(equations.peg(slot, color), true)) << slot;
        for (int k = 0; k <= equations.slots; ++k)
            times |= uint32_t((!k || known.may_be(equations.occurrence(color, k - 1), true)) &&
                              (k == equations.slots || known.may_be(equations.occurrence(color, k), false)))
                     << k;
    }
    return usage;
}

}  // namespace mm::sampling
