// Starts and joins the threads of a job, and carries their exceptions back to the calling thread.
#include "platform/control.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <vector>

#ifdef __linux__
#include <pthread.h>
#include <sched.h>
#endif

namespace mm {
namespace {

constexpr std::chrono::milliseconds POLL_INTERVAL(50);
constexpr double FOREVER = 1e9;  // seconds; still within the clock's range

// The C++ runtime allocates a thread's exception state on first use, and aborts if it cannot. Allocating it early lets
// the thread throw `bad_alloc` later.
void prepare_to_throw() {
    volatile bool in_flight = bool(std::current_exception());
    (void)in_flight;
}

// Linux may start a new thread on the core of the busy thread that created it, and leave another core idle for
// milliseconds. Forbidding that core for an instant moves the new thread, which is then free to run anywhere again.
class ThreadPlacer {
public:
#ifdef __linux__
    ThreadPlacer() {
        const int here = sched_getcpu();
        if (here < 0 || sched_getaffinity(0, sizeof allowed_, &allowed_)) return;
        others_ = allowed_;
        CPU_CLR(here, &others_);
    }
    void move(std::thread& living) const { move(living.native_handle()); }
    void move_self() const { move(pthread_self()); }

private:
    void move(pthread_t thread) const {
        if (CPU_COUNT(&others_) && !pthread_setaffinity_np(thread, sizeof others_, &others_))
            pthread_setaffinity_np(thread, sizeof allowed_, &allowed_);
    }

    cpu_set_t allowed_{}, others_{};
#else
    void move(std::thread&) const {}
    void move_self() const {}
#endif
};

}  // namespace

Control::Control(Callback callback, void* context)
    : callback_(callback), context_(context), next_poll_(Clock::now() + POLL_INTERVAL) {
    prepare_to_throw();
}

void Control::poll(Clock::time_point now) {
    if (stopped_ || std::this_thread::get_id() != owner_ || now < next_poll_) return;
    if (call_python([this] { return callback_(context_, done_, total_); }) < 0) stop();
    next_poll_ = Clock::now() + POLL_INTERVAL;
}

void Control::check() {
    auto now = Clock::now();
    poll(now);
    if (stopped_) throw Stopped();
    if (now >= deadline_ || is_overworked()) throw TimeUp();
}

void Control::limit_time(double seconds) {
    std::chrono::duration<double> span(seconds > 0 ? std::min(seconds, FOREVER) : 0);
    deadline_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(span);
}

void Control::report(uint64_t done, uint64_t total) {
    if (counting_) return;
    total_.store(total, std::memory_order_relaxed);
    done_.store(done, std::memory_order_relaxed);
}

void Control::count_to(uint64_t total) {
    total_ = total, done_ = 0;
    counting_ = true;
}

void Control::parallel(int workers, const std::function<void()>& work) {
    if (workers <= 1) return work();

    std::mutex mutex;
    std::condition_variable finished;
    std::exception_ptr failure;
    bool time_up = false;
    size_t done = 0;
    auto run = [&] {
        prepare_to_throw();
        try {
            work();
        } catch (const Stopped&) {
        } catch (const TimeUp&) {
            std::lock_guard<std::mutex> lock(mutex);
            time_up = true;
        } catch (...) {
            std::lock_guard<std::mutex> lock(mutex);
            if (!failure) failure = std::current_exception();
            stop();
        }
        std::lock_guard<std::mutex> lock(mutex);
        ++done;
        finished.notify_one();
    };

    // Both the creator and the new thread use it, since either may be the one that has to wait.
    const ThreadPlacer placer;
    std::vector<std::thread> threads;
    try {
        std::lock_guard<std::mutex> none_may_end(mutex);
        while (int(threads.size()) < workers - 1) placer.move(threads.emplace_back([&] { placer.move_self(), run(); }));
    } catch (const std::exception&) {
        // The system has no more threads to give. Those that started do the work.
    }
    run();
    for (;; poll(Clock::now())) {
        std::unique_lock<std::mutex> lock(mutex);
        if (finished.wait_for(lock, POLL_INTERVAL / 2, [&] { return done > threads.size(); })) break;
    }
    for (std::thread& thread : threads) thread.join();

    if (failure) std::rethrow_exception(failure);
    if (stopped_) throw Stopped();
    if (time_up) throw TimeUp();
}

}  // namespace mm
