// A formula is a measure as a user states it: a built-in measure or a function, perhaps with factors. It gives the
// `Measure` for each position, by tabulating the costs and rounding them to integers.
//
// A table has an entry for every size up to that of the position. Filling it would take longer than the search where
// weights are heavy, or where the position is not listed, as before most openings. Very steep costs do not fit its
// integers. Such a position has no `Measure`. Its guesses meet in a `Tournament`, and only the sizes that occur there
// get a cost.
#pragma once

#include <map>
#include <mutex>

#include "board/position.hpp"
#include "one_step/measure.hpp"

namespace mm {

// A function of the user's. It may be called from any thread.
struct UserFunction {
    // Writes `results` numbers. A negative return value means that the function failed.
    using Call = int (*)(void* context, const uint32_t* sizes, size_t count, uint32_t whole, double* out,
                         size_t results);

    Call call = nullptr;
    void* context = nullptr;

    std::vector<double> operator()(const uint32_t* sizes, size_t count, uint32_t whole, size_t results) const;
};

class Formula {
public:
    // Without a `function`, `name` is that of a built-in measure. With one, it is only for error messages. `factors` is
    // empty, or has a row for each turn and a column for each response that can occur. The last row serves later turns.
    Formula(const Board& board, std::string name, UserFunction function, const std::vector<double>& factors);

    bool has_factors() const { return !factors_.empty(); }

    // Null if the position is not worth a table.
    std::shared_ptr<const Measure> measure_for(const Position& position) const;

    // Numbers in the order of the costs of some rows of part sizes, for a position that has no `Measure`.
    std::vector<Cost> costs_of(const Position& position, const uint32_t* sizes, size_t rows) const;

private:
    size_t turn_of(const Position& position) const;
    std::vector<double> evaluate(const std::vector<uint32_t>& sizes, uint32_t whole) const;
    std::shared_ptr<const Measure> tabulate(size_t turn, uint32_t whole) const;
    [[noreturn]] void refuse_too_large() const;

    const Board& board_;
    const std::string name_;
    const UserFunction function_;
    const BuiltIn* const built_in_;  // null if there is a function
    const bool largest_;
    std::vector<std::vector<double>> factors_;  // by turn and response

    mutable std::mutex mutex_;
    mutable std::map<std::pair<size_t, uint32_t>, std::shared_ptr<const Measure>> kept_;  // by turn and size
    mutable size_t kept_entries_ = 0;
};

}  // namespace mm
