// Costs are scaled by a power of two, which changes no digit, and are then rounded. The scale gives the greatest cost
// of a position PRECISION bits. It is never below one for a user's function, so whole costs stay exact.
#include "one_step/formula.hpp"

#include <cmath>
#include <numeric>
#include <stdexcept>

namespace mm {
namespace {

constexpr int PRECISION = 34;
constexpr int REACH_BITS = 59;  // a sum of shifted costs is at most twice the reach, and must stay below UNSPLIT
constexpr size_t ALWAYS_TABULATED = 1 << 16, MOST_TABULATED = 1 << 23;  // entries
constexpr size_t PAIRS_FOR_AN_ENTRY = 4;  // of guess and possibility, which a tournament scores in the same time
constexpr size_t MOST_KEPT_EACH = 1 << 15, MOST_KEPT = 1 << 21;  // entries
constexpr uint32_t PROBES = 256;  // sizes that join each call, so that a position without a table has a steady scale

// Adding a full half would change odd numbers above 2^52. `std::llround` is right too, but is not inlined.
Cost rounded(double cost) { return Cost(cost + std::copysign(0.49999999999999994, cost)); }

double greatest_of(const double* first, size_t count) {
    return std::accumulate(first, first + count, 0.0,
                           [](double most, double x) { return std::max(most, std::abs(x)); });
}

}  // namespace

std::vector<double> UserFunction::operator()(const uint32_t* sizes, size_t count, uint32_t whole,
                                             size_t results) const {
    std::vector<double> out(results);
    if (results && call_python([&] { return call(context, sizes, count, whole, out.data(), results); }) < 0)
        throw std::runtime_error("a user's function failed");
    return out;
}

Formula::Formula(const Board& board, std::string name, UserFunction function, const std::vector<double>& factors)
    : board_(board), name_(std::move(name)), function_(function),
      built_in_(function.call ? nullptr : &BuiltIn::named(name_)), largest_(built_in_ && built_in_->largest) {
    for (auto next = factors.begin(); next != factors.end();) {
        std::vector<double>& row = factors_.emplace_back(board.responses, *next);
        for (int response = 0; response < board.responses; ++response) {
            if (!board.can_occur(response)) continue;
            if (next == factors.end() || !std::isfinite(*next) || (largest_ && *next < 0))
                throw std::invalid_argument("not a table of factors for these rules");
            row[response] = *next++;
        }
    }
}

size_t Formula::turn_of(const Position& position) const {
    return has_factors() ? std::min(size_t(position.played), factors_.size() - 1) : 0;
}

std::shared_ptr<const Measure> Formula::measure_for(const Position& position) const {
    if (built_in_ && !has_factors()) return {std::shared_ptr<void>(), &Measure::named(name_)};  // owns nothing

    const std::pair key(turn_of(position), position.weight());
    const size_t entries = size_t(key.second) * (has_factors() ? board_.responses : 1);
    const size_t worth = size_t(position.size) * board_.guess_count / PAIRS_FOR_AN_ENTRY;
    if (!position.listed || entries > std::clamp(worth, ALWAYS_TABULATED, MOST_TABULATED)) return nullptr;

    std::unique_lock lock(mutex_);
    if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
    lock.unlock();  // the user's function waits for Python's lock
    auto made = std::make_shared<const Measure>(tabulate(key.first, key.second));
    lock.lock();
    if (entries <= MOST_KEPT_EACH && kept_entries_ <= MOST_KEPT && kept_.emplace(key, made).second)
        kept_entries_ += entries;
    return made;
}

std::vector<double> Formula::evaluate(const std::vector<uint32_t>& sizes, uint32_t whole) const {
    if (built_in_) {
        const Cost per_code = built_in_->per_code ? built_in_->per_code(whole) : 0;
        std::vector<double> costs(sizes.size());
        for (size_t i = 0; i < sizes.size(); ++i) costs[i] = double(built_in_->part(sizes[i]) - per_code * sizes[i]);
        return costs;
    }
    const std::vector<double> costs = function_(sizes.data(), sizes.size(), whole, sizes.size());
    for (size_t i = 0; i < sizes.size(); ++i)
        if (!std::isfinite(costs[i]))
            throw std::invalid_argument(name_ + " gave " + (std::isnan(costs[i]) ? "NaN" : "an infinite cost") +
                                        " for a part of " + std::to_string(sizes[i]) + " in a position of " +
                                        std::to_string(whole));
    return costs;
}

void Formula::refuse_too_large(uint32_t whole) const {
    const int digits = int(std::log10(std::ldexp(1.0, REACH_BITS - 1) / std::max(whole, 32u)));
    throw std::invalid_argument(name_ + " gave a cost that is too large; in a position of " + std::to_string(whole) +
                                ", keep each cost times its factor within 1e" + std::to_string(digits));
}

// The factors of a turn, times the scale. `greatest` is the greatest cost before any factor, and no sum of such costs
// goes beyond `reach`.
std::vector<double> Formula::scaled_factors(size_t turn, uint32_t whole, double greatest, double reach) const {
    std::vector<double> factors = has_factors() ? factors_[turn] : std::vector<double>{1};
    const double factor = greatest_of(factors.data(), factors.size());
    if (!std::isfinite(reach * factor)) refuse_too_large(whole);
    if (!std::isnormal(greatest * factor)) return factors;  // every cost rounds to zero
    const int wanted = std::max(PRECISION - 1 - std::ilogb(greatest * factor), 0);
    const int room = REACH_BITS - 1 - std::ilogb(reach * factor);
    if (room < 0 && !built_in_) refuse_too_large(whole);
    for (double& each : factors) each = std::ldexp(each, std::min(wanted, room));
    if (!std::isfinite(greatest_of(factors.data(), factors.size()))) factors.assign(factors.size(), 0);  // as above
    return factors;
}

Measure Formula::tabulate(size_t turn, uint32_t whole) const {
    std::vector<uint32_t> sizes(whole - 1);
    std::iota(sizes.begin(), sizes.end(), 1);
    const std::vector<double> costs = evaluate(sizes, whole);
    std::vector<double> steps(costs.size());
    std::adjacent_difference(costs.begin(), costs.end(), steps.begin());
    const std::vector<double> factors = scaled_factors(turn, whole, greatest_of(costs.data(), costs.size()),
                                                       greatest_of(steps.data(), steps.size()) * whole);
    return Measure(board_, largest_, whole, factors.size(),
                   [&](size_t row, uint32_t size) { return rounded(costs[size - 1] * factors[row]); });
}

std::vector<Cost> Formula::costs_of(const Position& position, const uint32_t* sizes, size_t rows) const {
    const uint32_t whole = position.weight();
    const size_t responses = size_t(board_.responses);
    auto has_cost = [&](uint32_t size) { return size && size < whole; };
    std::vector<uint32_t> asked;
    for (uint64_t probe = 0; whole > 1 && probe < PROBES; ++probe)
        asked.push_back(uint32_t(1 + probe * (whole - 2) / (PROBES - 1)));
    const size_t probes = asked.size();
    std::copy_if(sizes, sizes + rows * responses, std::back_inserter(asked), has_cost);

    const std::vector<double> costs = evaluate(asked, whole);
    const double greatest = greatest_of(costs.data(), costs.size());
    const std::vector<double> factors = scaled_factors(turn_of(position), whole, greatest, 32 * greatest);
    const double* next = costs.data() + probes;
    std::vector<Cost> sums(rows);
    for (Cost& sum : sums) {
        double reach = 0;
        for (size_t response = 0; response < responses; ++response) {
            if (!has_cost(*sizes++)) continue;
            const double cost = *next++ * factors[has_factors() ? response : 0];
            reach += std::abs(cost);
            if (reach >= double(Measure::UNSPLIT)) refuse_too_large(whole);
            sum = largest_ ? std::max(sum, rounded(cost)) : sum + rounded(cost);
        }
    }
    return sums;
}

}  // namespace mm
