// Each exactly specified operation of the slot, against the host's own arithmetic.
#include <algorithm>
#include <catch2/catch.hpp>
#include <cmath>
#include <limits>

#include "sw/isa/syntax.hpp"
#include "tb/rtl/alu/slot_bench.hpp"

namespace quintet::test {
namespace {

Word all(bool holds) { return holds ? ~Word{0} : 0; }

Word integer_result(AluOp op, Operands in) {
  using enum AluOp;
  const auto [a, b, c] = in;
  const std::int64_t signed_a = static_cast<std::int32_t>(a);
  const std::int64_t signed_b = static_cast<std::int32_t>(b);
  const Word field_range = Word{1} << c % 32;
  const Word field = (a >> b % 32) % field_range;
  // clang-format off
  switch (op) {
    case Mov: return a;
    case Add: return a + b;
    case Add3: return a + b + c;
    case Sub: return a - b;
    case Carry: return (std::uint64_t{a} + b) >> 32;
    case And: return a & b;
    case Or: return a | b;
    case Xor: return a ^ b;
    case Bitselect: return (a & b) | (~a & c);
    case Select: return a != 0 ? b : c;
    case Shl: return a << b % 32;
    case ShrU: return a >> b % 32;
    case ShrI: return signed_a >> b % 32;
    case Funnel: return (std::uint64_t{a} << 32 | b) >> c % 32;
    case ExtractU: return field;
    case ExtractI: return 2 * field >= field_range ? field - field_range : field;
    case Clz: return std::countl_zero(a);
    case Popcount: return std::popcount(a);
    case MinI: return std::min(signed_a, signed_b);
    case MinU: return std::min(a, b);
    case MaxI: return std::max(signed_a, signed_b);
    case MaxU: return std::max(a, b);
    case Eq: return all(a == b);
    case Ne: return all(a != b);
    case LtI: return all(signed_a < signed_b);
    case LtU: return all(a < b);
    case LeI: return all(signed_a <= signed_b);
    case LeU: return all(a <= b);
    case Mul: return a * b;
    case Mad: return a * b + c;
    case MulHiI: return signed_a * signed_b >> 32;
    case MulHiU: return std::uint64_t{a} * b >> 32;
    default: throw std::logic_error("this test does not know the operation");
  }
  // clang-format on
}

template <typename Integer>
Word saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  return static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

Word float_result(AluOp op, Operands in) {
  using enum AluOp;
  const float a = as_float(in.a);
  const float b = as_float(in.b);
  const bool a_first = a < b || (a == b && std::signbit(a));
  // clang-format off
  switch (op) {
    case Fadd: return as_word(a + b);
    case Fmul: return as_word(a * b);
    case Fma: return as_word(std::fmaf(a, b, as_float(in.c)));
    case Fmin: return as_word(std::isnan(b) || a_first ? a : b);
    case Fmax: return as_word(std::isnan(a) || a_first ? b : a);
    case Feq: return all(a == b);
    case Fne: return all(a != b);
    case Flt: return all(a < b);
    case Fle: return all(a <= b);
    case Floor: return as_word(std::floor(a));
    case Ceil: return as_word(std::ceil(a));
    case Trunc: return as_word(std::trunc(a));
    case Rint: return as_word(std::rint(a));
    case F2i: return saturated<std::int32_t>(a);
    case F2u: return saturated<std::uint32_t>(a);
    case I2f: return as_word(static_cast<float>(static_cast<std::int32_t>(in.a)));
    case U2f: return as_word(static_cast<float>(in.a));
    default: throw std::logic_error("this test does not know the operation");
  }
  // clang-format on
}

std::string mismatch_with_host(AluOp op, std::span<const Operands> operands) {
  const bool is_float = reads_floats(op) || info(op).unit == AluUnit::Fma;
  return first_mismatch(op, operands, [=](Operands in) {
    return is_float ? float_result(op, in) : integer_result(op, in);
  });
}

Word with_exponent(Word word, int exponent) {
  return (word & ~infinity) | std::clamp(exponent, 0, 255) << 23;
}

/// Uniform bits would hardly ever make the addend overlap the product, let alone cancel it.
Operands random_fma(std::mt19937& random) {
  const auto around = [&](int middle, int reach) {
    return middle - reach + static_cast<int>(random() % (2 * reach + 1));
  };
  Operands in{random_word(random), random_word(random), random_word(random)};
  const Word kind = random() % 8;
  if (kind == 0) return in;

  const int exponent = kind == 1 ? around(0, 26) : kind == 2 ? around(254, 2) : around(127, 120);
  const int first = around((exponent + 127) / 2, 60);
  in.a = with_exponent(in.a, first);
  in.b = with_exponent(in.b, exponent + 127 - first);
  if (random() % 3 == 0) {
    in.c = as_word(-as_float(in.a) * as_float(in.b)) + around(0, 2) * (1U << random() % 24);
  } else {
    in.c = with_exponent(in.c, around(exponent, random() % 2 == 0 ? 4 : 52));
  }
  return in;
}

void check_random_fmas(unsigned millions) {
  std::vector<Operands> operands(1'000'000);
  for (unsigned seed = 0; seed < millions; ++seed) {
    std::mt19937 random(seed);
    for (Operands& in : operands) in = random_fma(random);
    REQUIRE_THAT(mismatch_with_host(AluOp::Fma, operands), Catch::Equals(""));
  }
}

TEST_CASE("each exact operation agrees with the host", "[alu]") {
  const std::vector<Operands> operands = mixed_operands(200'000);
  for (const AluOpInfo& op : alu_op_table) {
    if (op.unit == AluUnit::None || op.unit == AluUnit::Transcendental) continue;
    CHECK_THAT(mismatch_with_host(op.code, operands), Catch::Equals(""));
  }
}

TEST_CASE("fma is fmaf on every triple of edge cases", "[alu]") {
  std::vector<Operands> operands;
  for (const Word a : edge_words()) {
    for (const Word b : edge_words()) {
      for (const Word c : edge_words()) operands.push_back({a, b, c});
    }
  }
  CHECK_THAT(mismatch_with_host(AluOp::Fma, operands), Catch::Equals(""));
}

TEST_CASE("fma is fmaf on ten million random operands", "[alu]") { check_random_fmas(10); }

TEST_CASE("fma is fmaf on a billion random operands", "[alu][.soak]") { check_random_fmas(1000); }

TEST_CASE("a product that rounds up to the smallest normal number is not flushed", "[alu]") {
  constexpr Word smallest = 0x0080'0000;
  constexpr Word just_below_one = 0x3f7f'ffff;
  const std::vector<Operands> operands{{smallest, just_below_one}, {smallest, just_below_one - 1}};

  CHECK(run_slot(AluOp::Fmul, operands) == std::vector<Word>{smallest, 0});
}

TEST_CASE("operations in flight together do not disturb each other", "[alu]") {
  const std::vector<Operands> operands = mixed_operands(50'000);
  std::vector<std::vector<Word>> alone;
  for (const AluOpInfo& op : alu_op_table) alone.push_back(run_slot(op.code, operands));
  std::mt19937 random(1);
  std::vector<AluOp> ops(operands.size() / lanes + 1);
  for (AluOp& op : ops) op = random() % 8 == 0 ? AluOp::Nop : AluOp(random() % alu_op_table.size());

  const std::vector<Word> together = run_slot(ops, operands);

  std::size_t disturbed = 0;
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const AluOp op = ops[i / lanes];
    if (op != AluOp::Nop && together[i] != alone[static_cast<std::size_t>(op)][i]) ++disturbed;
  }
  CHECK(disturbed == 0);
}

}  // namespace
}  // namespace quintet::test
