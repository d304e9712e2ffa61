// Builds a tree from tasks, which are joined in order of response at the end. A choice depends only on its position, so
// the tree is the same for any number of threads.
#include "play/tree.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <mutex>
#include <queue>
#include <stdexcept>

#include "board/kernel.hpp"
#include "platform/compiler.hpp"

namespace mm {
namespace {

constexpr uint32_t TASKS_A_WORKER = 32;
constexpr uint32_t WORTH_A_THREAD = 16, FEW = 64;  // possibilities

// A subtree that is still to be built: its position, the wanted secrets in it, and the response that leads to it.
struct Subtree {
    Position position;
    std::vector<Code> wanted;
    Response response;
};

// A task holds either a whole subtree that one thread has built, or only the root and a task for each child.
struct Task {
    Subtree subtree;
    Nodes nodes;
    std::vector<Task> children;

    uint32_t size() const { return subtree.position.size; }
};

// The tasks that wait for a thread, largest first, so that the small ones are left to even out the end.
class TaskQueue {
public:
    explicit TaskQueue(Task& opened) { finish(opened); }

    // The next task, if `wanted` accepts it; else null. This takes no lock, so it is only for use before threads start.
    template <class Wanted>
    Task* take_if(Wanted wanted) {
        return !waiting_.empty() && wanted(*waiting_.top().second) ? pop() : nullptr;
    }

    // Waits for a task. Null when all are finished.
    Task* take(Control& control) {
        for (;;) {
            control.check();
            std::unique_lock<std::mutex> lock(mutex_);
            if (changed_.wait_for(lock, std::chrono::milliseconds(10), [&] { return !waiting_.empty() || !taken_; }))
                return waiting_.empty() ? nullptr : pop();
        }
    }

    void finish(Task& task) {
        std::lock_guard<std::mutex> lock(mutex_);
        for (Task& child : task.children) waiting_.emplace(child.size(), &child), possibilities_ += child.size();
        --taken_;
        changed_.notify_all();
    }

    uint32_t possibilities() const { return possibilities_; }

private:
    Task* pop() {
        Task* task = waiting_.top().second;
        waiting_.pop();
        ++taken_, possibilities_ -= task->size();
        return task;
    }

    std::priority_queue<std::pair<uint32_t, Task*>> waiting_;
    uint32_t taken_ = 1, possibilities_ = 0;  // tasks in progress; and the possibilities of all waiting tasks
    std::mutex mutex_;
    std::condition_variable changed_;
};

class TreeBuilder {
public:
    TreeBuilder(const Board& board, Chooser& chooser, bool partial, Control& control)
        : board_(board), chooser_(chooser), partial_(partial), control_(control) {}

    // Adds the root of the subtree to `out`, and returns the subtrees of its children.
    MM_NOINLINE std::vector<Subtree> open(Subtree& subtree, Code guess, int workers, Nodes& out) const {
        Position position = std::move(subtree.position);
        Node node = choose(position, subtree.response, guess, workers);
        guess = node.guess;

        std::vector<std::vector<Code>> wanted;
        std::vector<bool> keep;
        if (partial_) {
            wanted = Position::of_list(board_, std::move(subtree.wanted), 0).split(guess, {}, control_, 1).codes;
            for (const auto& secrets : wanted) keep.push_back(!secrets.empty());
            keep.back() = true;
        }
        auto [parts, unlisted] = position.split(guess, std::move(keep), control_, workers);
        node.wins = !parts.back().empty();
        out.push_back(node);

        std::vector<Subtree> subtrees;
        subtrees.reserve(std::min<size_t>(parts.size(), position.size));
        for (Response response = 0; response < board_.win(); ++response) {
            const bool listed = unlisted.empty() || !unlisted[response];
            if (listed && parts[response].empty()) continue;
            std::vector<Code>& codes = parts[response];
            // A single code is simply played, so it needs no copy of the clues.
            Position part = !listed ? Position::unlisted_part_of(position, {guess, response}, unlisted[response])
                            : codes.size() > 1 ? Position::part_of(position, Clue{guess, response}, std::move(codes))
                                               : Position::of_list(board_, std::move(codes), position.played + 1);
            subtrees.push_back(
                {std::move(part), partial_ ? std::move(wanted[response]) : std::vector<Code>(), response});
        }
        return subtrees;
    }

    // Adds the whole subtree to `out`, on this thread.
    void finish(Subtree& subtree, Nodes& out, WorkMeter& meter) const {
        const Position& position = subtree.position;
        if (finish_plain(position.codes.data(), position.size, subtree.response, position.played, out)) return;
        meter.spend(5000 + position.size);
        if (position.size <= FEW && !partial_) return finish_few(position, subtree.response, out, meter);
        for (Subtree& next : open(subtree, NO_CODE, 1, out)) finish(next, out, meter);
    }

    // An estimate of the work in a subtree, for the progress bar: its secrets, times roughly the guesses that each
    // still needs. So choosing a guess counts as progress before any secret is solved.
    uint64_t work(const Subtree& subtree) const {
        const uint64_t secrets = partial_ ? subtree.wanted.size() : subtree.position.size;
        return secrets * uint64_t(16 + 4 * std::log2(subtree.position.size));
    }

private:
    // The node of a position, with `wins` still unset. If `guess` is not NO_CODE, it is played without asking the
    // chooser.
    Node choose(const Position& position, Response response, Code guess, int workers) const {
        check_depth(position.played);
        const auto start = Clock::now();
        if (guess == NO_CODE) guess = chooser_.choose(position, control_, workers).guess;
        const float seconds = std::chrono::duration<float>(Clock::now() - start).count();
        return {guess, position.size, 1, seconds, response, 0, uint16_t(position.played)};
    }

    // If the possibilities are too few to need the chooser, adds their subtree and returns true. The second of a pair
    // may win the tie, by weight or in a caller's list. Then the chooser is asked, since `first` ignores the tie rule.
    bool finish_plain(const Code* codes, size_t size, Response response, int played, Nodes& out) const {
        if (size > 2 ||
            (size == 2 && (partial_ || board_.precedes(codes[1], codes[0]) || !chooser_.plays_first_of_two())))
            return false;
        check_depth(played + int(size) - 1);
        out.push_back({codes[0], uint32_t(size), 1, 0, response, 1, uint16_t(played)});
        if (size == 2) out.push_back({codes[1], 1, 1, 0, board_.score(codes[0], codes[1]), 1, uint16_t(played + 1)});
        return true;
    }

    // `finish` for a small position. Most positions are small, and most of their parts are single codes. Sorting by
    // response avoids a list for each such part, and a step for each response that does not occur.
    void finish_few(const Position& position, Response response, Nodes& out, WorkMeter& meter) const {
        const size_t size = position.size;
        Node node = choose(position, response, NO_CODE, 1);
        uint32_t order[FEW];
        sort_by_response(position, node.guess, order);
        node.wins = order[size - 1] / FEW == board_.win();
        out.push_back(node);

        Position part;
        for (size_t next = 0; next < size && order[next] / FEW != board_.win();) {
            const Response shared = Response(order[next] / FEW);
            Code codes[FEW];
            size_t count = 0;
            for (; next < size && order[next] / FEW == shared; ++next)
                codes[count++] = position.codes[order[next] % FEW];
            if (finish_plain(codes, count, shared, position.played + 1, out)) continue;
            meter.spend(5000);
            part.assign_part_of(position, {node.guess, shared}, codes, count);
            finish_few(part, shared, out, meter);
        }
    }

    MM_NOINLINE void sort_by_response(const Position& position, Code guess, uint32_t* order) const {
        Secrets(board_, position.codes.data(), position.size).respond(guess, [&](auto* responses) {
            for (uint32_t place = 0; place < position.size; ++place) order[place] = responses[place] * FEW + place;
        });
        std::sort(order, order + position.size);
    }

    void check_depth(int played) const {
        if (played >= chooser_.max_guesses()) refuse_max_guesses(chooser_.max_guesses());
    }

    const Board& board_;
    Chooser& chooser_;
    const bool partial_;
    Control& control_;
};

size_t count_nodes(const Task& task) {
    size_t count = task.nodes.size();
    for (const Task& child : task.children) count += count_nodes(child);
    return count;
}

void flatten(Task& task, Nodes& out, WorkMeter& meter) {
    meter.spend(10 * task.nodes.size());
    out.insert(out.end(), task.nodes.begin(), task.nodes.end());
    task.nodes = Nodes();
    for (Task& child : task.children) flatten(child, out, meter);
}

}  // namespace

// The few positions that would keep one thread busy while the others wait come first, and each gets all the threads.
// After them, each thread takes its own tasks, and builds the whole subtree of a small one.
Nodes grow(const Position& position, Chooser& chooser, Code opening, const std::vector<Code>* wanted, Control& control,
           int workers) {
    const TreeBuilder builder(*position.board, chooser, wanted, control);
    const uint32_t small = position.size / TASKS_A_WORKER / uint32_t(workers);
    auto open = [&](Task& task, Code guess, int threads) {
        uint64_t done = builder.work(task.subtree);
        for (Subtree& subtree : builder.open(task.subtree, guess, threads, task.nodes)) {
            done -= builder.work(subtree);
            task.children.push_back({std::move(subtree), {}, {}});
        }
        control.advance(done);
    };

    const Response response = position.clues.empty() ? 0 : position.clues.back().response;
    Task root{{position, wanted ? *wanted : std::vector<Code>(), response}, {}, {}};
    control.count_to(0);  // the time of the first guess says nothing about the rest
    open(root, opening, workers);
    uint64_t work = 0;
    for (const Task& child : root.children) work += builder.work(child.subtree);
    control.count_to(work);
    TaskQueue queue(root);
    auto needs_all = [&](const Task& task) {
        return task.size() > 1 &&
               (chooser.wants_all_workers(task.subtree.position) || task.size() > position.size / uint32_t(workers));
    };
    while (Task* task = queue.take_if(needs_all)) {
        control.check();
        open(*task, NO_CODE, workers);
        queue.finish(*task);
    }
    control.parallel(int(std::min<uint32_t>(workers, queue.possibilities() / WORTH_A_THREAD)), [&] {
        WorkMeter meter(control);
        while (Task* task = queue.take(control)) {
            // An unlisted position is finished depth first. Opening all of them first would list the whole board.
            if (task->size() > std::max(small, 1u) && task->subtree.position.listed) {
                open(*task, NO_CODE, 1);
            } else {
                const uint64_t done = builder.work(task->subtree);
                builder.finish(task->subtree, task->nodes, meter);
                control.advance(done);
            }
            queue.finish(*task);
        }
    });

    Nodes nodes;
    nodes.reserve(count_nodes(root));
    WorkMeter meter(control);
    flatten(root, nodes, meter);
    link(nodes, control);
    return nodes;
}

void link(Nodes& nodes, Control& control) {
    if (nodes.empty()) throw std::invalid_argument("it has no guesses");
    std::vector<size_t> path;
    WorkMeter meter(control);
    auto close = [&](size_t depth, size_t end) {
        for (; path.size() > depth; path.pop_back()) nodes[path.back()].span = uint32_t(end - path.back());
    };
    for (size_t index = 0; index < nodes.size(); ++index, meter.spend(5)) {
        const Node& node = nodes[index];
        const size_t depth = size_t(node.depth - nodes[0].depth);
        if (node.depth >= MAX_DEPTH) throw std::invalid_argument("it is nested too deeply");
        if (depth > path.size() || (index && !depth)) throw std::invalid_argument("its guesses are not one tree");
        if (depth < path.size() && nodes[path[depth]].response >= node.response)
            throw std::invalid_argument("its responses are repeated or out of order");
        close(depth, index);
        path.push_back(index);
    }
    close(0, nodes.size());
}

// A node solves a secret if its guess is that secret and fits every clue on the path to the node. Two different paths
// part at some guess, to which a secret has only one response, so no secret is counted twice. The guesses of the path
// are kept in blocks, with a lane for each depth, so one step scores a node against 32 of them.
uint32_t replay(const Board& board, Nodes& nodes, Control& control) {
    std::vector<Node*> path;
    std::vector<Hints> hints;  // by depth
    std::vector<Plane> played(blocks_for(MAX_DEPTH) * board.slots);
    WorkMeter meter(control);
    for (Node& node : nodes) {
        const size_t depth = size_t(node.depth - nodes[0].depth);
        path.resize(depth);
        path.push_back(&node);
        const Pegs pegs = board.unpack(node.guess);
        for (int slot = 0; slot < board.slots; ++slot)
            played[depth / LANES * board.slots + slot].lane[depth % LANES] = pegs[slot];
        if (board.hard) {
            hints.resize(depth + 1);
            if (depth)
                (hints[depth] = hints[depth - 1]).add(board.slots, board.unpack(path[depth - 1]->guess), node.response);
            if (!hints[depth].allow(pegs)) throw std::invalid_argument("hard mode forbids one of its guesses");
        }
        bool wins = board.has(node.guess);
        Response responses[LANES];
        for (size_t step = 0; step < depth; ++step) {
            if (step % LANES == 0) score_guesses(board, node.guess, &played[step / LANES * board.slots], 1, responses);
            wins &= responses[step % LANES] == path[step + 1]->response && responses[step % LANES] != board.win();
        }
        node.size = 0;
        node.wins = wins;
        if (board.only_possible_guesses() && !node.wins)
            throw std::invalid_argument("one of its guesses does not fit the clues before it");
        for (Node* passed : path) passed->size += node.wins;
        meter.spend(20 * path.size());
    }
    if (std::any_of(nodes.begin(), nodes.end(), [](const Node& node) { return !node.size; }))
        throw std::invalid_argument("one of its branches solves no secret");
    return nodes[0].size;
}

}  // namespace mm
