// Chooses the kernel at run time: the fastest one that this processor can run, unless the user names another.
#include "board/kernel.hpp"

#include "platform/compiler.hpp"

namespace mm {

namespace portable { extern const Kernel KERNEL; }
namespace avx2 { extern const Kernel KERNEL; }
namespace neon { extern const Kernel KERNEL; }

namespace {

std::vector<const Kernel*> usable() {
#if defined(MM_X86_64)
    if (cpu_has_avx2()) return {&avx2::KERNEL, &portable::KERNEL};
#elif defined(MM_ARM64)
    return {&neon::KERNEL, &portable::KERNEL};
#endif
    return {&portable::KERNEL};
}

std::atomic<const Kernel*> chosen{usable().front()};

}  // namespace

const Kernel& kernel() { return *chosen.load(std::memory_order_relaxed); }

std::vector<std::string> usable_kernels() {
    std::vector<std::string> names;
    for (const Kernel* each : usable()) names.push_back(each->name);
    return names;
}

bool use_kernel(const std::string& name) {
    for (const Kernel* each : usable())
        if (each->name == name) return chosen = each, true;
    return false;
}

}  // namespace mm
