// Each shape is built on first use. std::next_permutation gives each distinct arrangement once, in order.
#include "one_step/shape.hpp"

#include <algorithm>

#include "platform/lazy.hpp"

namespace mm {

const Shape& Shape::get(uint32_t starts) {
    static auto* const shapes = new Lazy<Shape>[2 << MAX_PEGS];  // never freed: threads may outlive main
    return shapes[starts].get([starts] {
        std::vector<uint8_t> pegs{0};
        for (uint32_t rest = starts >> 1; rest > 1; rest >>= 1) pegs.push_back(uint8_t(pegs.back() + (rest & 1)));
        Shape shape{0, {}, {}};
        do {
            const uint32_t lane = shape.count % LANES, bit = shape.count++ % SPAN;
            if (!lane) shape.planes.resize(shape.planes.size() + pegs.size());
            Plane* block = &shape.planes[shape.planes.size() - pegs.size()];
            Span& span = bit ? shape.spans.back() : shape.spans.emplace_back();
            auto set = [bit](Plane& bits) { bits.lane[bit / 8] |= uint8_t(1 << bit % 8); };
            set(span.filled);
            for (size_t slot = 0; slot < pegs.size(); ++slot)
                block[slot].lane[lane] = pegs[slot], set(span.has[slot][pegs[slot]]);
        } while (std::next_permutation(pegs.begin(), pegs.end()));
        return shape;
    });
}

}  // namespace mm
