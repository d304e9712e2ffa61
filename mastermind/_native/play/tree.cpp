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

struct Branch {
    Position position;
    std::vector<Code> wanted;
    Response response;
};

// A subtree that one thread builds whole, or just its root, with a task for each child.
struct Task {
    Branch branch;
    Nodes nodes;
    std::vector<Task> children;

    uint32_t size() const { return branch.position.size; }
};

// The tasks that wait for a thread, largest first, so that the small ones are left to even out the end.
class Agenda {
public:
    explicit Agenda(Task& opened) { finish(opened); }

    // The next task, if there is one that `wanted` accepts. For use while there is one thread.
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
    uint32_t taken_ = 1, possibilities_ = 0;  // of the waiting tasks
    std::mutex mutex_;
    std::condition_variable changed_;
};

class Grower {
public:
    Grower(const Board& board, Chooser& chooser, bool partial, Control& control)
        : board_(board), chooser_(chooser), partial_(partial), control_(control) {}

    // Adds the branch's own node, and returns the possibilities under each response.
    MM_NOINLINE std::vector<Branch> open(Branch& branch, Code guess, int workers, Nodes& out) const {
        Position position = std::move(branch.position);
        Node node = choose(position, branch.response, guess, workers);
        guess = node.guess;

        std::vector<std::vector<Code>> wanted;
        std::vector<bool> keep;
        if (partial_) {
            wanted = Position::of_list(board_, std::move(branch.wanted), 0).split(guess, {}, control_, 1).codes;
            for (const auto& secrets : wanted) keep.push_back(!secrets.empty());
            keep.back() = true;
        }
        auto [parts, unlisted] = position.split(guess, std::move(keep), control_, workers);
        node.wins = !parts.back().empty();
        out.push_back(node);

        std::vector<Branch> branches;
        branches.reserve(std::min<size_t>(parts.size(), position.size));
        for (Response response = 0; response < board_.win(); ++response) {
            const bool listed = unlisted.empty() || !unlisted[response];
            if (listed && parts[response].empty()) continue;
            Position part = listed ? Position::part_of(position, {guess, response}, std::move(parts[response]))
                                   : Position::unlisted_part_of(position, {guess, response}, unlisted[response]);
            branches.push_back(
                {std::move(part), partial_ ? std::move(wanted[response]) : std::vector<Code>(), response});
        }
        return branches;
    }

    void finish(Branch& branch, Nodes& out, Pulse& pulse) const {
        const Position& position = branch.position;
        if (finish_plain(position.codes.data(), position.size, branch.response, position.played, out)) return;
        pulse.spend(5000 + position.size);
        if (position.size <= FEW && !partial_) return finish_few(position, branch.response, out, pulse);
        for (Branch& next : open(branch, NO_CODE, 1, out)) finish(next, out, pulse);
    }

    // For progress: the secrets, times how far they have to go. So a guess counts before any is solved.
    uint64_t work(const Branch& branch) const {
        const uint64_t secrets = partial_ ? branch.wanted.size() : branch.position.size;
        return secrets * uint64_t(16 + 4 * std::log2(branch.position.size));
    }

private:
    // The node of a position, but for `wins`. A `guess` that is not NO_CODE is played as it is.
    Node choose(const Position& position, Response response, Code guess, int workers) const {
        check_depth(position.played);
        const auto start = Clock::now();
        if (guess == NO_CODE) guess = chooser_.choose(position, control_, workers).guess;
        const float seconds = std::chrono::duration<float>(Clock::now() - start).count();
        return {guess, position.size, 1, seconds, response, 0, uint16_t(position.played)};
    }

    // Adds the subtree of possibilities that leave no choice, and says whether these are such.
    bool finish_plain(const Code* codes, size_t size, Response response, int played, Nodes& out) const {
        if (size > 2 || (size == 2 && (partial_ || !chooser_.plays_first_of_two()))) return false;
        check_depth(played + int(size) - 1);
        out.push_back({codes[0], uint32_t(size), 1, 0, response, 1, uint16_t(played)});
        if (size == 2) out.push_back({codes[1], 1, 1, 0, board_.score(codes[0], codes[1]), 1, uint16_t(played + 1)});
        return true;
    }

    // Most positions are small, and most of their parts are single codes. Sorting by response spares those a
    // list each, and the position a step for each response that it does not give.
    void finish_few(const Position& position, Response response, Nodes& out, Pulse& pulse) const {
        const size_t size = position.size;
        Node node = choose(position, response, NO_CODE, 1);
        uint32_t order[FEW];
        sort_by_response(position, node.guess, order);
        node.wins = order[size - 1] / FEW == board_.win();
        out.push_back(node);

        for (size_t next = 0; next < size && order[next] / FEW != board_.win();) {
            const Response shared = Response(order[next] / FEW);
            Code codes[FEW];
            size_t count = 0;
            for (; next < size && order[next] / FEW == shared; ++next)
                codes[count++] = position.codes[order[next] % FEW];
            if (finish_plain(codes, count, shared, position.played + 1, out)) continue;
            pulse.spend(5000);
            finish_few(Position::part_of(position, {node.guess, shared}, {codes, codes + count}), shared, out, pulse);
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

void flatten(Task& task, Nodes& out, Pulse& pulse) {
    pulse.spend(10 * task.nodes.size());
    out.insert(out.end(), task.nodes.begin(), task.nodes.end());
    task.nodes = Nodes();
    for (Task& child : task.children) flatten(child, out, pulse);
}

}  // namespace

// The few positions that would keep one thread busy while the others wait come first, and get every
// thread. After them each thread takes its own, and builds the whole subtree of a small one.
Nodes grow(const Position& position, Chooser& chooser, Code opening, const std::vector<Code>* wanted, Control& control,
           int workers) {
    const Grower grower(*position.board, chooser, wanted, control);
    const uint32_t small = position.size / TASKS_A_WORKER / uint32_t(workers);
    auto open = [&](Task& task, Code guess, int threads) {
        uint64_t done = grower.work(task.branch);
        for (Branch& branch : grower.open(task.branch, guess, threads, task.nodes)) {
            done -= grower.work(branch);
            task.children.push_back({std::move(branch), {}, {}});
        }
        control.advance(done);
    };

    const Response response = position.clues.empty() ? 0 : position.clues.back().response;
    Task root{{position, wanted ? *wanted : std::vector<Code>(), response}, {}, {}};
    control.count_to(0);  // the pace of the first guess says nothing about the rest
    open(root, opening, workers);
    uint64_t work = 0;
    for (const Task& child : root.children) work += grower.work(child.branch);
    control.count_to(work);
    Agenda agenda(root);
    auto needs_all = [&](const Task& task) {
        return task.size() > 1 &&
               (chooser.wants_all_workers(task.branch.position) || task.size() > position.size / uint32_t(workers));
    };
    while (Task* task = agenda.take_if(needs_all)) {
        control.check();
        open(*task, NO_CODE, workers);
        agenda.finish(*task);
    }
    control.parallel(int(std::min<uint32_t>(workers, agenda.possibilities() / WORTH_A_THREAD)), [&] {
        Pulse pulse(control);
        while (Task* task = agenda.take(control)) {
            // Opening every unlisted position before any part is finished would list the board.
            if (task->size() > std::max(small, 1u) && task->branch.position.listed) {
                open(*task, NO_CODE, 1);
            } else {
                const uint64_t done = grower.work(task->branch);
                grower.finish(task->branch, task->nodes, pulse);
                control.advance(done);
            }
            agenda.finish(*task);
        }
    });

    Nodes nodes;
    nodes.reserve(count_nodes(root));
    Pulse pulse(control);
    flatten(root, nodes, pulse);
    link(nodes, control);
    return nodes;
}

void link(Nodes& nodes, Control& control) {
    if (nodes.empty()) throw std::invalid_argument("it has no guesses");
    std::vector<size_t> path;
    Pulse pulse(control);
    auto close = [&](size_t depth, size_t end) {
        for (; path.size() > depth; path.pop_back()) nodes[path.back()].span = uint32_t(end - path.back());
    };
    for (size_t index = 0; index < nodes.size(); ++index, pulse.spend(5)) {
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

// A secret is solved where it is guessed and fits every clue on the way there. Two such nodes would
// part at some guess, to which the secret has one response; so no secret is counted twice.
// The guesses on the way lie in blocks, a lane for each depth, so one step scores a node against them all.
uint32_t replay(const Board& board, Nodes& nodes, Control& control) {
    std::vector<Node*> path;
    std::vector<Plane> played(blocks_for(MAX_DEPTH) * board.slots);
    Pulse pulse(control);
    for (Node& node : nodes) {
        const size_t depth = size_t(node.depth - nodes[0].depth);
        path.resize(depth);
        path.push_back(&node);
        const Pegs pegs = board.unpack(node.guess);
        for (int slot = 0; slot < board.slots; ++slot)
            played[depth / LANES * board.slots + slot].lane[depth % LANES] = pegs[slot];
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
        pulse.spend(20 * path.size());
    }
    if (std::any_of(nodes.begin(), nodes.end(), [](const Node& node) { return !node.size; }))
        throw std::invalid_argument("one of its branches solves no secret");
    return nodes[0].size;
}

}  // namespace mm
