// Each shape is built on first use. std::next_permutation gives each distinct arrangement once, in order.
#include "one_step/shape.hpp"

#include <algorithm>

#include "platform/compiler.hpp"
#include "platform/lazy.hpp"

namespace mm {

const Shape& Shape::get(uint32_t starts) {
    // These are never freed, since threads may outlive main.
    static auto* const by_pegs = new Lazy<std::unique_ptr<Lazy<Shape>[]>>[MAX_SLOTS + 1];
    const int length = highest_bit(starts);
    const auto& shapes = by_pegs[length].get([length] { return std::make_unique<Lazy<Shape>[]>(size_t(1) << length); });
    return shapes[starts ^ 1u << length].get([starts, length] {
        std::vector<uint8_t> pegs{0};
        for (uint32_t rest = starts >> 1; rest > 1; rest >>= 1) pegs.push_back(uint8_t(pegs.back() + (rest & 1)));
        Shape shape{0, {}, {}};
        const size_t span_planes = plane_in_span(length, 0);
        do {
            const uint32_t lane = shape.count % LANES, bit = shape.count++ % SPAN;
            if (!lane) shape.planes.resize(shape.planes.size() + pegs.size());
            Plane* block = &shape.planes[shape.planes.size() - pegs.size()];
            if (!bit) shape.spans.resize(shape.spans.size() + span_planes);
            Plane* span = &shape.spans[shape.spans.size() - span_planes];
            auto set = [bit](Plane& bits) { bits.lane[bit / 8] |= uint8_t(1 << bit % 8); };
            set(span[0]);
            for (int slot = 0; slot < length; ++slot) {
                block[slot].lane[lane] = pegs[slot];
                set(span[plane_in_span(slot, pegs[slot])]);
            }
        } while (std::next_permutation(pegs.begin(), pegs.end()));
        return shape;
    });
}

}  // namespace mm
