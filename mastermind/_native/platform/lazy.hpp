// A value that is computed on first use. Two threads may both compute it, and one copy is then dropped. That is cheaper
// than a lock, and a fork could leave a lock held forever.
#pragma once

#include <atomic>
#include <memory>

namespace mm {

template <class T>
class Lazy {
public:
    ~Lazy() { delete value_.load(); }

    template <class Make>
    const T& get(Make make) const {
        if (const T* known = value_.load(std::memory_order_acquire)) return *known;
        auto made = std::make_unique<T>(make());
        T* rival = nullptr;
        return value_.compare_exchange_strong(rival, made.get()) ? *made.release() : *rival;
    }

private:
    mutable std::atomic<T*> value_{nullptr};
};

}  // namespace mm
