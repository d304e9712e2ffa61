// The memory for tables of responses. It keeps some of the blocks that tables give back, for the next tables.
//
// A search makes and drops thousands of tables. An allocator may return each to the system, as it does in a Dask
// worker, and the page faults of getting the memory again then add a quarter to the time.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "board/code.hpp"

namespace mm {

class TableMemory {
public:
    struct GiveBack {
        TableMemory* memory;
        size_t planes;
        void operator()(Plane* cells) const noexcept { memory->keep({planes, std::unique_ptr<Plane[]>(cells)}); }
    };
    using Cells = std::unique_ptr<Plane[], GiveBack>;

    explicit TableMemory(size_t bytes) : table_bytes(bytes) { spares_.reserve(MOST_SPARES + 1); }

    const size_t table_bytes;  // for one table; the ever smaller tables made from it take at most twice that in all

    // At least so many planes, with any contents.
    Cells take(size_t planes) {
        std::unique_lock<std::mutex> lock(mutex_);
        const auto spare = first_with(planes);
        if (spare == spares_.end()) return lock.unlock(), Cells(new Plane[planes], {this, planes});
        Cells cells(spare->cells.release(), {this, spare->planes});
        spares_.erase(spare);
        return cells;
    }

private:
    static constexpr size_t MOST_SPARES = 4, SHARE = 12;  // a spare is at most this share of `table_bytes`

    struct Spare {
        size_t planes;
        std::unique_ptr<Plane[]> cells;
    };

    std::vector<Spare>::iterator first_with(size_t planes) {
        return std::find_if(spares_.begin(), spares_.end(), [&](const Spare& spare) { return spare.planes >= planes; });
    }

    void keep(Spare spare) {
        if (spare.planes * sizeof(Plane) > table_bytes / SHARE) return;
        std::lock_guard<std::mutex> lock(mutex_);
        spares_.insert(first_with(spare.planes), std::move(spare));
        if (spares_.size() > MOST_SPARES) spares_.erase(spares_.begin());
    }

    std::mutex mutex_;
    std::vector<Spare> spares_;  // the smallest first
};

}  // namespace mm
