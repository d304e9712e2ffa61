// The measures. To add one, write the cost of a part and a row in ROWS; the row's name becomes an algorithm.
#include "one_step/measure.hpp"

#include <cmath>
#include <stdexcept>

namespace mm {
namespace {

constexpr uint32_t TABLE_SIZE = 2048;
constexpr double BIT = 1 << 27;  // the cost of one bit; any larger could overflow a key on a board of MAX_CODES

Cost own_size(uint32_t size) { return size; }

Cost minus_one_if_any(uint32_t size) { return size ? -1 : 0; }

Cost square(uint32_t size) { return Cost(size) * size; }

// The logarithm is summed over prime factors, so that equal products tie exactly. Factoring a large sum of weights
// takes microseconds, and the same few sums come again and again, so recent results are kept.
Cost log_of(uint32_t size) {
    static std::atomic<uint64_t> recent[4096];  // a size in the high half, and its logarithm in the low half
    std::atomic<uint64_t>& kept = recent[size * GOLDEN >> 52];
    if (const uint64_t known = kept.load(std::memory_order_relaxed); known >> 32 == size) return uint32_t(known);
    auto log = [](uint32_t prime) { return Cost(std::llround(std::log2(double(prime)) * BIT)); };
    Cost sum = 0;
    uint32_t rest = size;
    for (uint32_t factor = 2; factor * factor <= rest; factor += 1 + factor % 2)
        for (; rest % factor == 0; rest /= factor) sum += log(factor);
    sum += rest > 1 ? log(rest) : 0;
    kept.store(uint64_t(size) << 32 | uint64_t(sum), std::memory_order_relaxed);
    return sum;
}

Cost n_log_n(uint32_t size) { return size * log_of(size); }

double n_log_n_curve(double size) { return size * std::log2(size) * BIT; }

// By the Cauchy-Schwarz inequality, since the numbers 0 to k - 1 have a variance of (k * k - 1) / 12.
Measure::Parabola square_parabola(double size, double parts) {
    return {size * size / parts * (1 - 1e-9), 12 / (parts * (parts * parts - 1))};
}

// The uniform distribution on k numbers is sub-Gaussian with its own variance v. So a distribution whose mean differs
// by x has at least x * x / 2v nats less entropy.
Measure::Parabola n_log_n_parabola(double size, double parts) {
    return {size * std::log2(size / parts) * BIT, 6 * BIT / (std::log(2) * size * (parts * parts - 1))};
}

struct Row {
    const char* name;             // of the algorithm
    Cost (*part)(uint32_t size);  // below 2^62 for a part of MAX_CODES
    // See `Measure::largest`.
    bool largest;
    Cost rounding;  // how far `part` may be from a convex curve, for each code
    Measure::Parabola (*parabola)(double size, double parts) = nullptr;  // optional; it only speeds up the search
    double (*curve)(double size) = nullptr;  // that curve, if `part` is slow for large sizes
};

constexpr Row ROWS[] = {
    {"minmax", own_size, true, 0},
    {"most_parts", minus_one_if_any, false, 0},
    {"expected_size", square, false, 0, square_parabola},
    // A size has at most 30 prime factors, each rounded by half a unit, on both sides of a comparison.
    {"entropy", n_log_n, false, 30, n_log_n_parabola, n_log_n_curve},
};
static_assert(std::size(ROWS) <= Measure::MOST);

}  // namespace

std::vector<std::string> Measure::names() {
    std::vector<std::string> names;
    for (const Row& row : ROWS) names.push_back(row.name);
    return names;
}

const Measure& Measure::named(const std::string& name) {
    static auto* const made = new Lazy<Measure>[std::size(ROWS)];  // never freed: threads may outlive main
    for (const Row& row : ROWS)
        if (name == row.name)
            return made[&row - ROWS].get(
                [&] { return Measure(row.part, row.largest, row.rounding, row.parabola, row.curve); });
    throw std::invalid_argument("no such measure");
}

Measure::Measure(Cost (*compute)(uint32_t), bool largest_counts, Cost rounding, Parabola (*parabola)(double, double),
                 double (*curve)(double))
    : largest(largest_counts), compute_(compute), parabola_(parabola), curve_(curve), base_(largest ? 0 : compute(0)),
      slope_(largest ? 0 : compute(1) - compute(0)), rounding_(rounding), table_(TABLE_SIZE),
      lower_bounds_(new Lazy<std::vector<Cost>>[MAX_SLOTS + 1]) {
    for (uint32_t size = 0; size < TABLE_SIZE; ++size) {
        const Cost cost = table_[size] = normalized(size);
        if (largest && cost != size) throw std::invalid_argument("a measure of the largest part must be its size");
        if (size > 1 && cost - 2 * table_[size - 1] + table_[size - 2] < (size <= SMALL ? 0 : -2 * rounding * size))
            throw std::invalid_argument("a measure must be convex");
    }
}

Cost Measure::of(const uint32_t* sizes, int count, Cost limit) const {
    Cost least = 0;
    for (const uint32_t* size = sizes; curve_ && size != sizes + count; ++size)
        least += *size < TABLE_SIZE ? table_[*size] : Cost(curve_(*size)) - base_ - (slope_ + rounding_) * *size;
    return curve_ && least > limit ? least : of(sizes, count);
}

const Cost* Measure::lower_bounds(int parts) const {
    return lower_bounds_[parts]
        .get([&] {
            std::vector<Cost> made(TABULATED);
            for (uint32_t size = 0; size < TABULATED; ++size) made[size] = lower_bound(size, parts);
            return made;
        })
        .data();
}

Cost Measure::lower_bound(uint32_t size, int parts) const {
    uint32_t each = size / uint32_t(parts), over = size % uint32_t(parts);
    if (largest) return part(each + (over != 0));
    Cost even = (parts - Cost(over)) * part(each) + over * part(each + 1);
    // For small sizes the curve bends far more than rounding can undo, so no allowance for rounding is needed.
    return size <= SMALL ? even : std::max<Cost>(even - rounding_ * size, 0);
}

}  // namespace mm
