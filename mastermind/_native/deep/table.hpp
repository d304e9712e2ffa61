// The `GuessSource` with a table of responses: a row for each possibility, and a column for each guess.
//
// The table gives a lower bound for 32 guesses at once, from the sizes of their parts. A part of m codes has a total of
// at least 2m - 1, since only one of them can be its first guess. Only `branching` of them can be a second guess, so
// each code beyond 1 + branching, called overflow, adds at least one more. Adding up the parts of n codes, and n for
// the guess itself, gives
//
//     3n - parts - (1 if the guess is a possibility) + overflow
//
// where `parts` includes the win. With weights, the heaviest code of each part counts two guesses, the next `branching`
// three, and the others four; a possibility saves its own weight.
//
// The table's own codes are its first columns. `Columns` selects and orders the others.
#pragma once

#include "deep/columns.hpp"
#include "deep/sparse.hpp"

namespace mm {

class Table : public GuessSource {
public:
    // `others` holds all the guesses that need to be tried, whether or not they are possibilities.
    Table(const Board& board, std::vector<Code> codes, int branching, const Columns& others, Control& control);

    // An estimate of the memory that a table with so many codes and other guesses takes.
    static double bytes(const Board& board, size_t codes, size_t others);

    void read_column(uint32_t column, const Set& set, Response* out) const override;
    Bound quick_bound(const Set& set, const Path& path, Control& control) const override;
    std::vector<Guess> guesses(const Set& set, const Path& path, Cost budget, Control& control) const override;
    std::unique_ptr<GuessSource> specialize(const Set& set, const Path& path, bool tries_all,
                                            Control& control) const override;

private:
    class Scan;

    const Plane* row(Item item) const { return &cells_[item * stride_]; }
    ResponseCells cells() const { return {row(0), stride_, guesses_.size() / LANES, high_}; }
    void fill(Control& control);

    std::vector<Code> guesses_;  // by column
    std::vector<int> parts_;     // by block: the most parts that any of its guesses makes
    std::vector<Columns::Run> runs_;
    size_t high_, stride_;  // see `ResponseRows::high`; and the length of a row, in planes
    std::unique_ptr<Plane[]> cells_;
};

}  // namespace mm
