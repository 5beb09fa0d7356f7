// The float operations that need no normalizing: comparisons, and rounding to a whole number.
// The result follows one cycle after valid_i.
module alu_float
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import alu_pkg::*;
(
    input  logic    clk_i,
    input  logic    valid_i,
    input  alu_op_e op_i,
    input  vector_t a_i,
    input  vector_t b_i,
    output vector_t result_o
);
  // Floats of one sign are in the order of their bits, reversed if they are negative.
  function automatic word_t compared(alu_op_e op, float_t a, float_t b);
    logic below = a.sign != b.sign ? a.sign : (a < b) != a.sign;
    logic equal = a == b || is_zero(a) && is_zero(b);
    logic ordered = !is_nan(a) && !is_nan(b);
    logic holds = ordered && (equal ? op != AluFlt : below && op inside {AluFlt, AluFle});

    logic takes_a = is_nan(b) || !is_nan(a) && below == (op == AluFmin);
    word_t extreme = takes_a ? a : b;
    if (takes_a ? is_zero(a) : is_zero(b)) extreme &= SignBit;
    if (is_nan(a) && is_nan(b)) extreme = QuietNan;
    return op inside {AluFmin, AluFmax} ? extreme : {32{holds != (op == AluFne)}};
  endfunction

  // Adds just enough below the binary point to carry across it when the magnitude must go up, then
  // clears those bits. A carry out of the fraction correctly raises the exponent.
  function automatic word_t whole(alu_op_e op, float_t a);
    logic nearest = op == AluRint;
    logic outwards = a.sign ? op == AluFloor : op == AluCeil;
    word_t below_point = 32'h7f_ffff >> 5'(a.exponent - One.exponent);
    logic odd = (a & ~below_point & below_point << 1) != '0;
    word_t bump = nearest ? below_point >> 1 : outwards ? below_point : '0;
    word_t result = (a + bump + word_t'(nearest && odd)) & ~below_point;

    logic above_half = a.exponent == One.exponent - 1 && a.fraction != '0;
    logic becomes_one = nearest ? above_half : outwards && !is_zero(a);
    if (a.exponent < One.exponent) result = a & SignBit | (becomes_one ? One : '0);
    if (a.exponent >= One.exponent + 23) result = a;
    return is_nan(a) ? QuietNan : result;
  endfunction

  always_ff @(posedge clk_i) begin : compute
    if (valid_i) begin
      if (op_i inside {AluFloor, AluCeil, AluTrunc, AluRint}) begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= whole(op_i, a_i[l]);
      end else begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= compared(op_i, a_i[l], b_i[l]);
      end
    end
  end
endmodule
