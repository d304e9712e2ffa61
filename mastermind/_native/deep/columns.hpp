// Selects the guesses of a set's table, and orders them so that a scan for any subset can skip most of them.
//
// Suppose that two colors can be exchanged in a subset. A guess that uses the later color before the earlier one splits
// the subset as its image does, and the image is an earlier code. So such a guess is left out if the set holds neither
// color. If neither color has been played, the guess goes into a run of columns that scans skip until one of them is
// played.
//
// Within a run, the guesses are sorted by how many parts they make of the set, most first. No guess makes more parts of
// a subset than of the set, so the scan of a run stops where that number is too small for a low enough bound.
#pragma once

#include "deep/guess_source.hpp"

namespace mm {

class Columns {
public:
    struct Run {
        uint8_t earlier, later;  // the two colors; NO_COLOR in the run that is never skipped
        size_t first, end;       // its range of blocks
    };

    Columns(const Board& board, const std::vector<Code>& codes, const Colors& played);

    size_t most() const;  // an upper bound on the number of guesses that `add` keeps
    void add(Code guess, int parts);

    // Appends each run to `guesses`, padded to whole blocks with NO_CODE, and each block's most parts to `parts`.
    std::vector<Run> lay_out(std::vector<Code>& guesses, std::vector<int>& parts) const;

private:
    struct Column {
        Code guess;
        int parts;
    };

    const Board& board_;
    Colors present_;
    uint8_t before_[256];  // for each color, the previous color that can be exchanged with it
    bool any_ = false;
    std::vector<std::vector<Column>> runs_;  // indexed by the later color plus one; run zero is never skipped
};

}  // namespace mm
