// Decides how much work goes to annealing, and how much to the complete search. Work is in units of about a nanosecond.
#include "sampling/sampler.hpp"

#include <algorithm>

namespace mm::sampling {
namespace {

constexpr int64_t FIRST_ANNEALING = 8'000, FIRST_SEARCH = 50'000;
constexpr int ANNEALING_SHARE = 2;  // the complete search gets its turn when annealing has had so many times its work
constexpr int64_t QUICK_SEARCH = 1'000'000, LISTING_SEARCH = 50'000'000, PROVING_SEARCH = 1'000'000'000;
constexpr double WORTH_PROVING = 10;  // codes, by the estimate

constexpr size_t WALKERS = 256;
constexpr size_t ENOUGH_CODES = 64;  // with fewer, the estimate is poor, and the population cools again more slowly
constexpr int COOLINGS = 3;

}  // namespace

// Annealing starts again and again, a little more slowly each time. The complete search gets a share of the work.
Found draw_codes(const Equations& equations, size_t count, size_t most, int64_t work, Stream& stream,
                 Control& control) {
    const CompleteSearch search(equations);
    if (search.is_contradictory()) return {{}, true};
    const Landscape landscape(equations, search);
    WorkMeter meter(control);
    Found found;
    Listing listing;
    int64_t annealing = FIRST_ANNEALING, searching = FIRST_SEARCH, spent = 0;
    while (found.codes.size() < count) {
        std::optional<Pegs> code;
        if (listing.complete || spent > work) {
            if (listing.codes.empty()) return {found.codes, listing.complete};
            code = listing.codes[stream.below(uint32_t(listing.codes.size()))];
            meter.spend(100);
        } else if (spent > ANNEALING_SHARE * searching && listing.codes.size() <= most) {
            listing = search.list(most, searching, control);
            searching *= 3;
        } else {
            code = anneal(landscape, annealing, stream, meter);
            spent += annealing;
            annealing = code ? std::max(annealing / 2, FIRST_ANNEALING) : annealing + annealing / 3;
        }
        if (code) found.codes.push_back(*code);
    }
    return found;
}

Found survey(const Equations& equations, size_t most, Control& control) {
    const CompleteSearch search(equations);
    Listing listing = search.list(most, QUICK_SEARCH * int64_t(equations.list.size() / LANES + 1), control);
    if (listing.complete) return {std::move(listing.codes), true};

    const Landscape landscape(equations, search);
    Stream stream{0};
    Population population;
    int steps = std::clamp(int(landscape.pegs.size()) / 4, 50, 500);
    int64_t searched = 0;
    for (int cooling = 0; cooling < COOLINGS && population.codes.size() < ENOUGH_CODES; ++cooling, steps *= 4) {
        Population next = cool_population(landscape, WALKERS, steps, stream, control);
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
    return {population.codes.empty() ? listing.codes : population.codes, false,
            std::max(population.estimate, double(known))};
}

std::vector<std::pair<uint32_t, uint32_t>> loose_color_usage(const Equations& equations) {
    const CompleteSearch known(equations);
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
