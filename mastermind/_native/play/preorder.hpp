// A whole subtree as nothing but its guesses, which is how a checkpoint stores it.
//
// The position decides which responses a guess can get, so the guesses in preorder decide the tree. Reading plays them
// against every possibility. So a tree that is read without an error solves them all, even if the input was damaged.
#pragma once

#include <string>

#include "play/tree.hpp"

namespace mm {

// The guesses of a tree in preorder, with a byte for each peg.
std::string preorder(const Board& board, const Nodes& nodes);

// Rebuilds the tree. Throws std::invalid_argument unless `pegs` are the guesses of a tree below `position`.
Nodes from_preorder(const Position& position, const std::string& pegs, Control& control);

}  // namespace mm
