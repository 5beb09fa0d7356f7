// The transcendental operations, in the integer arithmetic of rtl/alu/alu_transcendental.sv.
//
// Each is reduced to (base +- factor * curve(position)) * 2^exponent; rtl/alu/alu_reduction.sv
// tables how. Everything selects instead of branching, so that the loops vectorise.
#include "sw/isa/transcendental.hpp"

#include <bit>
#include <stdexcept>

#include "quintet/transcendental_table.hpp"

// Sanitizers keep the loops from vectorising, which is no fault.
#pragma clang diagnostic ignored "-Wpass-failed"

namespace quintet {
namespace {

using Word = std::uint32_t;

constexpr Word infinity = 0x7f80'0000;
constexpr Word quiet_nan = 0x7fc0'0000;
constexpr int bias = 127;
constexpr Word unity = 1U << 30;  // A factor of 1, if the exponent is 128.
constexpr Word whole_curve = 1U << table::position_bits;

// A loop vectorises only if it calls nothing.
#pragma clang attribute push(__attribute__((always_inline)), apply_to = function)

struct Float {
  static Float of(Word bits) {
    return {bits >> 31 != 0, static_cast<int>(bits >> 23 & 0xff), bits & 0x7f'ffff};
  }

  [[nodiscard]] bool zero() const { return exponent == 0; }
  [[nodiscard]] bool infinite() const { return exponent == 255 && fraction == 0; }
  [[nodiscard]] bool nan() const { return exponent == 255 && fraction != 0; }
  [[nodiscard]] bool below_zero() const { return sign && !zero(); }
  [[nodiscard]] Word significand() const { return zero() ? 0 : fraction | 1U << 23; }

  /// The position of the fraction on a curve.
  [[nodiscard]] Word on(Word curve) const {
    return curve * whole_curve + (fraction << (table::position_bits - 23));
  }

  /// The magnitude times 2^scale, in units of a position and modulo 2^32.
  [[nodiscard]] Word fixed_point(int scale) const {
    const Word places = bias + 23 + 31 - table::position_bits - scale - exponent;
    return places > 63 ? 0 : static_cast<Word>(std::uint64_t{significand()} << 31 >> places);
  }

  bool sign;
  int exponent;
  Word fraction;
};

struct Reduced {
  Word position = 0;
  Word base = 0;
  Word factor = unity;
  int exponent = 0;  ///< Of bit 31 of the sum, with its bias.
  bool subtract = false;
  bool sign = false;
  bool infinite = false;
  bool nan = false;
};

Reduced reciprocal(Float a) {
  return {.position = a.on(table::curve_rcp),
          .exponent = 255 - a.exponent,
          .sign = a.sign,
          .infinite = a.zero(),
          .nan = a.nan()};
}

Reduced reciprocal_root(Float a) {
  return {.position = a.on(a.exponent % 2 != 0 ? table::curve_rsqrt_even : table::curve_rsqrt_odd),
          .factor = a.infinite() ? 0 : unity,
          .exponent = 192 - (a.exponent + 1) / 2,
          .sign = a.sign,
          .infinite = a.zero(),
          .nan = a.nan() || a.below_zero()};
}

Reduced root(Float a) {
  Reduced reduced = reciprocal_root(a);
  reduced.factor = a.significand() << 7;
  reduced.exponent = 65 + a.exponent / 2;
  reduced.infinite = a.infinite();
  return reduced;
}

Reduced power(Float a) {
  const Word fixed = a.fixed_point(0);
  const Word fraction = (a.sign ? -fixed : fixed) % whole_curve;
  const int whole = static_cast<int>(fixed / whole_curve);
  const bool huge = a.exponent >= bias + 7;
  return {.position = table::curve_exp2 * whole_curve + fraction,
          .factor = huge ? 0 : unity,
          .exponent = 128 + (a.sign ? -whole - (fraction != 0 ? 1 : 0) : whole),
          .infinite = huge && !a.sign,
          .nan = a.nan()};
}

Reduced logarithm(Float a) {
  const bool halved = a.fraction >> 22 != 0;
  const bool negative = a.exponent < bias;
  const Word whole = a.exponent - bias + (halved ? 1 : 0);
  return {.position = a.on(table::curve_log2),
          .base = (negative ? -whole : whole) << 24,
          .factor = halved ? (1U << 23) - a.fraction : a.fraction << 1,
          .exponent = bias + 7,
          .subtract = negative != halved,
          .sign = negative,
          .infinite = a.zero() || a.infinite(),
          .nan = a.nan() || a.below_zero()};
}

template <bool Sine>
Reduced wave(Float a) {
  const Word quarters = a.fixed_point(2) + (Sine ? 0 : whole_curve);
  const Word fraction = quarters % whole_curve;
  const Word distance = (quarters & whole_curve) != 0 ? whole_curve - fraction : fraction;
  const bool tiny = Sine && a.exponent < bias - 2;
  return {.position = table::curve_sin * whole_curve + distance,
          .factor = tiny ? a.significand() << 7 : distance,
          .exponent = tiny ? a.exponent + 3 : bias + 31 - int{table::position_bits},
          .sign = (quarters % (4 * whole_curve) > 2 * whole_curve) != (Sine && a.sign),
          .nan = a.nan() || a.infinite()};
}

Word curve(Word position) {
  const Word row = position >> table::offset_bits;
  constexpr int segment = 1 << table::offset_bits;
  const std::int64_t x = static_cast<int>(position % segment) - segment / 2;
  const std::int64_t square = x * x >> table::offset_bits;
  const std::int64_t rise = table::linear[row] * x + table::quadratic[row] * square;
  return static_cast<Word>(table::constant[row] + (rise >> table::offset_bits));
}

Word evaluate(Reduced r) {
  for (int step = 16; step >= 4; step /= 2) {
    const int shift = (r.base | r.factor) >> (31 - step) == 0 ? step : 0;
    r.base <<= shift;
    r.factor <<= shift;
    r.exponent -= shift;
  }
  const auto product =
      static_cast<Word>(std::uint64_t{r.factor} * curve(r.position) >> table::curve_bits);
  const Word magnitude = r.subtract ? r.base - product : r.base + product;

  // The conversion normalizes, and rounds to nearest even.
  const Float nearest = Float::of(std::bit_cast<Word>(static_cast<float>(magnitude)));
  const int exponent = r.exponent + nearest.exponent - (bias + 31);
  Word result = static_cast<Word>(exponent) << 23 | nearest.fraction;
  if (exponent >= 255) result = infinity;
  if (exponent <= 0 || magnitude == 0) result = 0;
  if (r.infinite) result = infinity;
  return r.nan ? quiet_nan : result | (r.sign ? 1U << 31 : 0);
}

template <Reduced (*Reduce)(Float)>
void apply(std::span<const Word> operands, std::span<Word> results) {
#pragma clang loop vectorize(assume_safety)
  for (std::size_t i = 0; i < operands.size(); ++i) {
    results[i] = evaluate(Reduce(Float::of(operands[i])));
  }
}

#pragma clang attribute pop

/// Compiled once for each width of vector; the loader picks the widest that the host has. It does
/// that before ThreadSanitizer has started, which Clang 19 overlooks.
#if defined(__x86_64__) && !__has_feature(thread_sanitizer)
[[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")]]
#endif
void apply_widest(AluOp op, std::span<const Word> operands, std::span<Word> results) {
  switch (op) {
    case AluOp::Rcp:
      return apply<reciprocal>(operands, results);
    case AluOp::Rsqrt:
      return apply<reciprocal_root>(operands, results);
    case AluOp::Sqrt:
      return apply<root>(operands, results);
    case AluOp::Exp2:
      return apply<power>(operands, results);
    case AluOp::Log2:
      return apply<logarithm>(operands, results);
    case AluOp::Sin:
      return apply<wave<true>>(operands, results);
    case AluOp::Cos:
      return apply<wave<false>>(operands, results);
    default:
      throw std::logic_error("not a transcendental operation");
  }
}

}  // namespace

void transcendental(AluOp op, std::span<const Word> operands, std::span<Word> results) {
  apply_widest(op, operands, results);
}

}  // namespace quintet
