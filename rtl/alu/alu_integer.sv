// The integer operations that need no multiplier. The result follows one cycle after valid_i.
//
// Operations that can share an adder or a choice share a loop over the lanes, and differ only in
// control signals that are decoded once for all lanes.
module alu_integer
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
    input  vector_t c_i,
    output vector_t result_o
);
  // All that is not an addition subtracts, and a - b is a + ~b + 1.
  function automatic word_t sum(alu_op_e op, word_t a, word_t b, word_t c);
    logic subtract = !(op inside {AluAdd, AluAdd3, AluCarry});
    return a + pick(all(op == AluAdd3), b + c, b ^ all(subtract)) + word_t'(subtract);
  endfunction

  // Whether a comparison holds. Where the top bits do not settle it, the sum's top bit does.
  function automatic logic holds(alu_op_e op, word_t a, word_t b, logic sum_top);
    logic is_signed = op inside {AluMinI, AluMaxI, AluLtI, AluLeI};
    logic less = is_less(is_signed, a[31], b[31], sum_top);
    logic carries = a[31] == b[31] ? a[31] : !sum_top;
    logic equal = a == b;
    if (op == AluCarry) return carries;
    if (op inside {AluEq, AluNe}) return equal == (op == AluEq);
    return less != op inside {AluMaxI, AluMaxU} || equal && op inside {AluLeI, AluLeU};
  endfunction

  // Each of these picks, bit by bit, between two words.
  function automatic word_t bitwise(alu_op_e op, word_t a, word_t b, word_t c);
    word_t if_set = b ^ all(op == AluXor) | all(op inside {AluMov, AluOr});
    word_t if_clear =
        b & all(op inside {AluOr, AluXor}) | c & all(op inside {AluSelect, AluBitselect});
    return pick(a | all(op == AluSelect && a != '0), if_set, if_clear);
  endfunction

  function automatic word_t compared(alu_op_e op, word_t a, word_t b, word_t c);
    word_t yes = all(holds(op, a, b, sum(op, a, b, c) >= SignBit));
    if (op inside {AluMinI, AluMinU, AluMaxI, AluMaxU}) return pick(yes, a, b);
    return yes & (op == AluCarry ? 1 : '1);
  endfunction

  // A binary search: five steps, each on half as many bits as the one before.
  function automatic word_t leading_zeros(word_t a);
    word_t zeros = '0;
    for (int step = 16; step > 0; step /= 2) begin
      word_t upper = a >> step;
      zeros |= upper == '0 ? step : 0;
      a = (upper == '0 ? a : upper) % (1 << step);
    end
    return a == '0 ? 32 : zeros;
  endfunction

  always_ff @(posedge clk_i) begin : compute
    if (valid_i) begin
      if (op_i inside {AluAdd, AluAdd3, AluSub}) begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= sum(op_i, a_i[l], b_i[l], c_i[l]);
      end else if (op_i inside {AluMov, AluAnd, AluOr, AluXor, AluBitselect, AluSelect}) begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= bitwise(op_i, a_i[l], b_i[l], c_i[l]);
      end else if (op_i == AluClz) begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= leading_zeros(a_i[l]);
      end else if (op_i == AluPopcount) begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= $countones(a_i[l]);
      end else begin
        for (int l = 0; l < Lanes; l++) result_o[l] <= compared(op_i, a_i[l], b_i[l], c_i[l]);
      end
    end
  end
endmodule
