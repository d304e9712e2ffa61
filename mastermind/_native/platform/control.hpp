// Stopping, progress, deadlines and threads, for one job: that is, one call from Python.
//
// A job calls `check` every fraction of a millisecond, which throws if the job must end. Only the thread that started
// the job calls the progress callback, so Python's signal handlers and callbacks run on the thread that they expect.
// Threads live for one call of `parallel`, so nothing is left running and a forked process inherits no broken pool.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>
#include <thread>

namespace mm {

using Clock = std::chrono::steady_clock;

struct Stopped : std::exception {};  // the progress callback asked to stop, or another thread failed
struct TimeUp : std::exception {};   // the deadline has passed, or the work is used up

// Runs `call`, which calls into Python. An interpreter that is shutting down ends its daemon threads by unwinding their
// stacks from inside such a call. C++ exception handlers cannot survive that, so the thread sleeps here instead.
template <class Call>
auto call_python(Call call) {
    struct Guard {
        bool returned = false;
        ~Guard() {
            while (!returned) std::this_thread::sleep_for(std::chrono::hours(1));
        }
    } guard;
    auto result = call();
    guard.returned = true;
    return result;
}

class Control {
public:
    using Callback = int (*)(void* context, uint64_t done, uint64_t total);  // a negative result stops the job

    Control(Callback callback, void* context);

    // Calls the progress callback if it is due. Throws Stopped or TimeUp if the job must end.
    void check();
    void stop() { stopped_ = true; }

    void limit_time(double seconds);
    bool has_deadline() const { return deadline_ != Clock::time_point::max(); }
    double seconds_left() const { return std::chrono::duration<double>(deadline_ - Clock::now()).count(); }

    // A limit on the work that the `WorkMeter`s state, for a job with one thread. Unlike a deadline, it is met or
    // missed alike on every machine, if the caller asks `is_overworked` at the end: the job may pass it after its last
    // check.
    void limit_work(uint64_t work) { most_work_ = work; }
    bool is_overworked() const { return work_ > most_work_; }
    void count_work(size_t work) {
        if (most_work_) work_ += work;
    }

    // A single search states its progress with `report`. A job made of many searches calls `count_to` once and then
    // `advance`, and from then on `report` is ignored. A total of zero means that the total is unknown.
    void report(uint64_t done, uint64_t total);
    void count_to(uint64_t total);
    void advance(uint64_t steps) { done_.fetch_add(steps, std::memory_order_relaxed); }

    // Runs `work` on up to `workers` threads, this one among them, and rethrows the first failure. The system may give
    // fewer threads than were asked for, so `work` must take its tasks from a shared queue or counter.
    void parallel(int workers, const std::function<void()>& work);

private:
    void poll(Clock::time_point now);

    Callback callback_;
    void* context_;
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point next_poll_, deadline_ = Clock::time_point::max();
    std::atomic<bool> stopped_{false};
    bool counting_ = false;
    uint64_t work_ = 0, most_work_ = 0;  // zero is no limit
    alignas(64) std::atomic<uint64_t> done_{0}, total_{0};
};

// Lets a hot loop call `Control::check` without reading the clock on every pass. The loop states how much work it has
// done, in units of about a nanosecond, and the meter checks once every 0.2 ms. Each thread needs its own.
// Work that differs between machines, such as that of a kernel, must not be counted towards `Control::limit_work`.
class WorkMeter {
public:
    explicit WorkMeter(Control& control, bool is_counted = true) : control_(control), is_counted_(is_counted) {}
    ~WorkMeter() { count(); }

    void spend(size_t work) {
        if ((spent_ += work) < 200'000) return;
        count();
        control_.check();
    }

private:
    void count() {
        if (is_counted_) control_.count_work(spent_);
        spent_ = 0;
    }

    Control& control_;
    bool is_counted_;
    size_t spent_ = 0;
};

}  // namespace mm
