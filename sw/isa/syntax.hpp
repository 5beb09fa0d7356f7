// What the assembler and the disassembler agree on.
#pragma once

#include <cctype>
#include <span>
#include <string_view>
#include <vector>

#include "sw/isa/operands.hpp"
#include "sw/isa/program.hpp"
#include "sw/support/text.hpp"

namespace quintet {

inline constexpr unsigned assembly_version = 1;
inline constexpr std::string_view slot_letters = "xyzwt";
inline constexpr std::string_view bank_letters = "xyzw";

inline bool is_name_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

inline bool is_name(std::string_view text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_name_character);
}

constexpr bool reads_floats(AluOp op) {
  const AluUnit unit = info(op).unit;
  if (op == AluOp::I2f || op == AluOp::U2f) return false;
  if (op == AluOp::F2i || op == AluOp::F2u) return true;
  return unit == AluUnit::Fma || unit == AluUnit::Float || unit == AluUnit::Transcendental;
}

inline unsigned words_of(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::Value ? (parameter.bytes + 3) / 4 : 1;
}

/// For each bundle, and for the place after the last, whether a branch goes there.
inline std::vector<bool> branch_targets(std::span<const Bundle> bundles) {
  std::vector<bool> targets(bundles.size() + 1);
  for (const Bundle& bundle : bundles) {
    const ControlOperation& control = bundle.control;
    if (has_target(control.op) && control.target < targets.size()) targets[control.target] = true;
  }
  return targets;
}

}  // namespace quintet
