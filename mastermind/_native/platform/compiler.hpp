// Everything that differs between GCC, Clang and MSVC. No other file asks which compiler it has.
#pragma once

#include <cstdint>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define MM_X86_64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define MM_ARM64 1
#endif

#ifdef _MSC_VER
#include <intrin.h>
#define MM_INLINE __forceinline
#define MM_NOINLINE __declspec(noinline)
#elif defined(__SANITIZE_ADDRESS__)  // under the sanitizer, forced inlining takes minutes to compile
#define MM_INLINE inline
#define MM_NOINLINE __attribute__((noinline))
#else
#define MM_INLINE inline __attribute__((always_inline))
#define MM_NOINLINE __attribute__((noinline))
#endif

// Functions defined between these two macros may use AVX2, BMI and POPCNT. A compiler flag would also enable them in
// the standard library's templates, and the linker might then use those copies on a processor without AVX2.
#if defined(__clang__)
#define MM_BEGIN_AVX2 \
    _Pragma("clang attribute push(__attribute__((target(\"avx2,bmi,bmi2,popcnt\"))), apply_to=function)")
#define MM_END_AVX2 _Pragma("clang attribute pop")
#elif defined(__GNUC__)
#define MM_BEGIN_AVX2 _Pragma("GCC push_options") _Pragma("GCC target(\"avx2,bmi,bmi2,popcnt\")")
#define MM_END_AVX2 _Pragma("GCC pop_options")
#else
#define MM_BEGIN_AVX2
#define MM_END_AVX2
#endif

#if defined(MM_X86_64) && !defined(_MSC_VER)
#include <cpuid.h>
#endif

namespace mm {

// The index of the lowest set bit. `word` must not be zero.
MM_INLINE int lowest_bit(uint64_t word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanForward64(&index, word);
    return int(index);
#else
    return __builtin_ctzll(word);
#endif
}

// The same for the highest set bit.
MM_INLINE int highest_bit(uint64_t word) {
#ifdef _MSC_VER
    unsigned long index;
    _BitScanReverse64(&index, word);
    return int(index);
#else
    return 63 - __builtin_clzll(word);
#endif
}

#ifdef MM_X86_64
// Whether both the processor and the operating system support all that MM_BEGIN_AVX2 enables.
inline bool cpu_has_avx2() {
    auto ask = [](int leaf, int index) {
        int words[4];
#ifdef _MSC_VER
        __cpuidex(words, leaf, 0);
#else
        __cpuid_count(leaf, 0, words[0], words[1], words[2], words[3]);
#endif
        return uint32_t(words[index]);
    };
    constexpr uint32_t POPCNT_OSXSAVE_AVX = 1u << 23 | 1u << 27 | 1u << 28;
    constexpr uint32_t BMI_AVX2_BMI2 = 1u << 3 | 1u << 5 | 1u << 8;
    if (ask(0, 0) < 7 || (ask(1, 2) & POPCNT_OSXSAVE_AVX) != POPCNT_OSXSAVE_AVX) return false;
#ifdef _MSC_VER
    uint32_t saved = uint32_t(_xgetbv(0));
#else
    uint32_t saved, high;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(high) : "c"(0));
#endif
    bool system_saves_registers = (saved & 6) == 6;
    return system_saves_registers && (ask(7, 1) & BMI_AVX2_BMI2) == BMI_AVX2_BMI2;
}
#endif

}  // namespace mm
