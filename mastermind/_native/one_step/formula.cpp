// A user's costs are first rounded to PRECISION bits each, unless they are exactly whole, which hides the last digits
// in which machines differ. For a table, costs are then scaled by a power of two, which changes no digit, and are
// rounded to integers. The scale gives the least cost PRECISION bits, if the sums leave room for that. Where they do
// not, a position may get no table, so that whole costs stay exact and small ones are not lost.
#include "one_step/formula.hpp"

#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace mm {
namespace {

constexpr int PRECISION = 34;
constexpr double EXACT = 0x1p53;  // a float holds every whole number below this
constexpr int FEWEST_BITS = 24;   // in a table, of the cost of any guess's largest part
constexpr int REACH_BITS = 59;    // a sum of shifted costs is at most twice the reach, and must stay below UNSPLIT
constexpr size_t ALWAYS_TABULATED = 1 << 16, MOST_TABULATED = 1 << 23;  // entries
constexpr size_t PAIRS_FOR_AN_ENTRY = 4;  // of guess and possibility, which a tournament scores in the same time
constexpr size_t MOST_KEPT_EACH = 1 << 15, MOST_KEPT = 1 << 21;  // entries

// Adding a full half would change odd numbers above 2^52. `std::llround` is right too, but is not inlined.
Cost rounded(double cost) { return Cost(cost + std::copysign(0.49999999999999994, cost)); }

uint64_t bit_pattern(double cost) {
    uint64_t bits;
    std::memcpy(&bits, &cost, sizeof bits);
    return bits;
}

double with_fewer_digits(double cost) {
    if (std::abs(cost) < EXACT && cost == std::trunc(cost)) return cost;
    constexpr uint64_t UNIT = uint64_t(1) << (std::numeric_limits<double>::digits - PRECISION);
    const uint64_t bits = (bit_pattern(cost) + UNIT / 2) / UNIT * UNIT;
    std::memcpy(&cost, &bits, sizeof bits);
    return cost;
}

// An integer that compares with others as the cost does.
Cost in_order(double cost) { return cost < 0 ? -Cost(bit_pattern(-cost)) : Cost(bit_pattern(std::abs(cost))); }

// The least magnitude other than zero, from an index on; infinite if there is none.
double least_cost(const std::vector<double>& costs, size_t from) {
    double least = INFINITY;
    for (size_t i = from; i < costs.size(); ++i) least = costs[i] ? std::min(least, std::abs(costs[i])) : least;
    return least;
}

double greatest_of(const std::vector<double>& costs) {
    double greatest = 0;
    for (double cost : costs) greatest = std::max(greatest, std::abs(cost));
    return greatest;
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
    auto made = tabulate(key.first, key.second);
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
    std::vector<double> costs = function_(sizes.data(), sizes.size(), whole, sizes.size());
    for (size_t i = 0; i < sizes.size(); ++i)
        if (!std::isfinite(costs[i]))
            throw std::invalid_argument(name_ + " gave " + (std::isnan(costs[i]) ? "NaN" : "an infinite cost") +
                                        " for a part of " + std::to_string(sizes[i]) + " in a position of " +
                                        std::to_string(whole));
    std::transform(costs.begin(), costs.end(), costs.begin(), with_fewer_digits);
    return costs;
}

void Formula::refuse_too_large() const {
    throw std::invalid_argument(name_ + " gave costs that are too large to add up");
}

std::shared_ptr<const Measure> Formula::tabulate(size_t turn, uint32_t whole) const {
    std::vector<uint32_t> sizes(whole - 1);
    std::iota(sizes.begin(), sizes.end(), 1);
    const std::vector<double> costs = evaluate(sizes, whole);
    std::vector<double> steps(costs.size());
    std::adjacent_difference(costs.begin(), costs.end(), steps.begin());

    std::vector<double> factors = has_factors() ? factors_[turn] : std::vector<double>{1};
    const double factor = greatest_of(factors);
    const double reach = greatest_of(steps) * whole * factor;  // no sum of costs goes beyond this
    if (!std::isfinite(reach)) refuse_too_large();
    if (reach) {
        const int wanted = std::max(PRECISION - std::ilogb(least_cost(costs, 0)) - std::ilogb(factor), 0);
        const int scale = std::min(wanted, REACH_BITS - 1 - std::ilogb(reach));
        if (scale < 0 && !built_in_ && greatest_of(costs) < EXACT) return nullptr;
        for (double& each : factors) each = std::ldexp(each, scale);
        // Every guess has a part of at least the mean size, so smaller costs matter only if such a part may cost
        // nothing. A position gets no table if a cost that matters would lose its digits.
        const size_t mean = (whole - 1) / size_t(board_.responses);
        const bool may_be_free = std::count(costs.begin() + std::ptrdiff_t(mean), costs.end(), 0.0);
        const double least = least_cost(costs, may_be_free ? 0 : mean) * greatest_of(factors);
        if (!std::isfinite(greatest_of(factors)) || (scale < wanted && least < std::ldexp(1.0, FEWEST_BITS)))
            return nullptr;
    }
    auto cost_of = [&](size_t row, uint32_t size) { return rounded(costs[size - 1] * factors[row]); };
    return std::make_shared<const Measure>(board_, largest_, whole, factors.size(), cost_of);
}

// A row's costs are added in ascending order, so that the same costs give the same sum for any responses.
std::vector<Cost> Formula::costs_of(const Position& position, const uint32_t* sizes, size_t rows) const {
    const uint32_t whole = position.weight();
    const size_t responses = size_t(board_.responses);
    auto has_cost = [&](uint32_t size) { return size && size < whole; };
    std::vector<uint32_t> asked;
    std::copy_if(sizes, sizes + rows * responses, std::back_inserter(asked), has_cost);
    const std::vector<double> costs = evaluate(asked, whole);

    const double* next = costs.data();
    std::vector<Cost> sums(rows);
    std::vector<double> own;
    for (Cost& sum : sums) {
        own.assign(1, 0);
        for (size_t response = 0; response < responses; ++response)
            if (has_cost(*sizes++))
                own.push_back(*next++ * (has_factors() ? factors_[turn_of(position)][response] : 1));
        std::sort(own.begin(), own.end());
        const double cost = largest_ ? own.back() : std::accumulate(own.begin(), own.end(), 0.0);
        if (!std::isfinite(cost)) refuse_too_large();
        sum = in_order(cost);
    }
    return sums;
}

}  // namespace mm
