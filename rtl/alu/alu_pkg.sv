// What the units of an ALU slot share: the fields of a float, and the one way to round.
//
// The functions here work on one lane. They select instead of branching, so that the simulator's
// compiler turns a loop over lanes that calls them into vector instructions.
package alu_pkg;
  import quintet_isa_pkg::*;
  import quintet_config_pkg::*;
  import quintet_pkg::*;

  // The unit whose operation is in each stage but the last. Stage 1 works on the slot's inputs.
  typedef alu_unit_e [AluLatency-1:1] stages_t;

  typedef struct packed {
    logic        sign;
    logic [7:0]  exponent;
    logic [22:0] fraction;
  } float_t;

  localparam float_t One = 32'h3f80_0000;
  localparam float_t Infinity = 32'h7f80_0000;
  localparam float_t QuietNan = 32'h7fc0_0000;
  localparam word_t SignBit = 32'h8000_0000;

  // A biased exponent in two's complement, with room for any overflow or underflow.
  typedef logic [9:0] exponent_t;

  // All of an unrounded float but its magnitude. It fills a word, as the simulator is quickest
  // with vectors of words; synthesis drops the bits that are not used.
  typedef struct packed {
    logic        sign;
    logic        nan;
    logic        infinite;
    logic        subtract;  // The magnitude is a difference, not a sum.
    logic        fold;      // See alu_fma.
    logic [16:0] spare;
    exponent_t   exponent;  // Of the magnitude's top bit, whether that is set or not.
  } tag_t;
  typedef tag_t [Lanes-1:0] tags_t;

  function automatic word_t all(logic set);
    return {32{set}};
  endfunction

  function automatic word_t pick(word_t choice, word_t if_set, word_t if_clear);
    return choice & if_set | ~choice & if_clear;
  endfunction

  // Each of these reads only some fields of its argument.
  // verilator lint_off UNUSEDSIGNAL
  function automatic logic is_zero(float_t f);  // A denormal counts as zero.
    return (f & Infinity) == '0;
  endfunction

  function automatic logic is_infinite(float_t f);
    return (f & ~SignBit) == Infinity;
  endfunction

  function automatic logic is_nan(float_t f);
    return (f & Infinity) == Infinity && f.fraction != '0;
  endfunction

  // The 24 bits of 1.fraction, or zero.
  function automatic word_t significand(float_t f);
    return is_zero(f) ? '0 : {9'b1, f.fraction};
  endfunction

  // The float nearest to a magnitude that is zero or has its leading one in its top seven bits.
  // Bit 0 may be sticky: set to stand for further bits that were dropped.
  function automatic float_t rounded(tag_t tag, word_t magnitude);
    word_t normal = magnitude, zeros = '0, result;
    exponent_t exponent;
    logic round_up, tiny;
    for (int step = 4; step > 0; step /= 2) begin
      if (normal >> (32 - step) == '0) begin
        normal <<= step;
        zeros |= step;
      end
    end
    exponent = tag.exponent - exponent_t'(zeros);

    // Just below the smallest normal number IEEE 754 keeps one bit less, so 24 ones are already
    // half way up to it. Anything smaller is flushed, whichever way it was rounded.
    round_up = (normal[7] && (normal[8] || normal[6:0] != '0)) || exponent == '0;
    tiny = exponent[9] || exponent == '0 && normal[30:8] != '1;
    result = {1'b0, exponent[7:0], normal[30:8]} + word_t'(round_up);

    if (!exponent[9] && exponent >= 255) result = Infinity;
    if (tiny || !normal[31]) result = '0;
    if (tag.infinite) result = Infinity;
    return tag.nan ? QuietNan : {tag.sign, result[30:0]};
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
