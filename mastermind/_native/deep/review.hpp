// The rows of a log of games, replayed and graded without a call from Python for each row.
//
// The games are taken in the order of their clues, so games that begin alike are neighbors, and the work for their
// common beginning is done once. Positions that are reached in other ways, or that are images of each other, share
// their totals through the engine's cache. No result depends on that order, or on what the cache holds.
#pragma once

#include "deep/deep.hpp"

namespace mm {

// A game's rows are adjacent and in order. A row with the guess NO_CODE leaves the position as it is.
struct LogRow {
    Code guess;
    uint32_t response;
    uint32_t turn;  // from 0
};

struct Replayed {
    double bits;         // what the guess tells on average
    uint32_t remaining;  // after the response; zero from a contradiction on
    uint32_t weight;     // of those possibilities
    bool allowed;        // whether an algorithm may play the guess in its position
    bool possible;       // whether the guess fits the clues before it
};

struct Proof {
    Cost least;  // the least total of the position; zero if it was not proved
    Cost own;    // the least total that opens with the row's guess
    Code best;   // the guess of `least`, by the tie rule
};

// Both functions write an item for each row, to memory that must hold zeros.
void replay_log(const Board& board, const std::vector<LogRow>& rows, Replayed* out, Control& control);

// Proves the rows that are `wanted`, except those that take more than `seconds`. `deep` must be optimal.
void prove_log(Deep& deep, const std::vector<LogRow>& rows, const uint8_t* wanted, double seconds, Proof* out,
               Control& control, int workers);

}  // namespace mm
