// The built-in measures. To add one, write the cost of a part and a row in ROWS; the row's name becomes an algorithm.
#include <cmath>
#include <stdexcept>

#include "one_step/measure.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr double BIT = 1 << 27;  // the cost of one bit; any larger could overflow a key on a board of MAX_CODES
// A size has at most 30 prime factors, each rounded by half a unit, on both sides of a comparison.
constexpr Cost LOG_ROUNDING = 30;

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

// Interpolates the logarithm between two neighbors in a table. It is concave, so the result is never too high.
Cost n_log_n_at_least(uint32_t size) {
    constexpr int BITS = 9;
    static const auto LOGS = [] {
        std::array<Cost, (1 << BITS) + 1> logs;
        for (size_t i = 0; i < logs.size(); ++i) logs[i] = Cost(std::log2(double((1 << BITS) + i)) * BIT);
        return logs;
    }();
    const int shift = highest_bit(size) - BITS;
    const Cost* const near = &LOGS[(size >> shift) - (1 << BITS)];
    const Cost between = (near[1] - near[0]) * (size & ((1u << shift) - 1)) >> shift;
    return size * (near[0] + between + shift * Cost(BIT) - LOG_ROUNDING);
}

// By the Cauchy-Schwarz inequality, since the numbers 0 to k - 1 have a variance of (k * k - 1) / 12.
Parabola square_parabola(double size, double parts) {
    return {size * size / parts * (1 - 1e-9), 12 / (parts * (parts * parts - 1))};
}

// The uniform distribution on k numbers is sub-Gaussian with its own variance v. So a distribution whose mean differs
// by x has at least x * x / 2v nats less entropy.
Parabola n_log_n_parabola(double size, double parts) {
    return {size * std::log2(size / parts) * BIT, 6 * BIT / (std::log(2) * size * (parts * parts - 1))};
}

constexpr BuiltIn ROWS[] = {
    {"minmax", true, own_size},
    {"most_parts", false, minus_one_if_any},
    {"expected_size", false, square, square_parabola},
    // With factors, a part costs n log n - n log whole, which is in proportion to p log p.
    {"entropy", false, n_log_n, n_log_n_parabola, LOG_ROUNDING, n_log_n_at_least, log_of},
};
static_assert(std::size(ROWS) <= BuiltIn::MOST);

}  // namespace

std::vector<std::string> BuiltIn::names() {
    std::vector<std::string> names;
    for (const BuiltIn& row : ROWS) names.push_back(row.name);
    return names;
}

const BuiltIn& BuiltIn::named(const std::string& name) {
    for (const BuiltIn& row : ROWS)
        if (name == row.name) return row;
    throw std::invalid_argument("no such measure");
}

const Measure& Measure::named(const std::string& name) {
    static auto* const made = new Lazy<Measure>[std::size(ROWS)];  // never freed: threads may outlive main
    const BuiltIn& row = BuiltIn::named(name);
    return made[&row - ROWS].get([&] { return Measure(row); });
}

}  // namespace mm
