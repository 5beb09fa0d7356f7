// Reciprocal, roots, exponential, logarithm, sine and cosine. The result is ready after stage 5.
//
// alu_reduction turns each into base + factor * curve(position). The table holds a parabola for
// each short segment of each curve, which stages 2 and 3 evaluate. sw/isa/transcendental.cpp
// defines the same results, bit for bit.
module alu_transcendental
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_table_pkg::*;
  import quintet_pkg::*;
  import alu_pkg::*;
(
    input  logic    clk_i,
    input  stages_t units_i,
    input  alu_op_e op_i,
    input  vector_t a_i,
    output vector_t result_o
);
  vector_t position, base_1, factor_1;
  tags_t tag_1;

  alu_reduction u_reduction (
      .clk_i,
      .valid_i   (units_i[1] == UnitTranscendental),
      .op_i,
      .a_i,
      .position_o(position),
      .base_o    (base_1),
      .factor_o  (factor_1),
      .tag_o     (tag_1)
  );

  // Variables that are never written, so that synthesis makes them block RAM and not logic.
  word_t constant_rom[TableRows] = TableConstant;
  word_t linear_rom[TableRows] = TableLinear;
  word_t quadratic_rom[TableRows] = TableQuadratic;

  // Stage 2: read the segment's coefficients. `x` is the distance from the segment's middle.
  typedef logic signed [OffsetBits-1:0] offset_t;

  function automatic logic [$clog2(TableRows)-1:0] row(word_t at);
    return $clog2(TableRows)'(at >> OffsetBits);
  endfunction

  function automatic logic [63:0] powers(word_t at);
    offset_t x = offset_t'(at ^ 1 << (OffsetBits - 1));
    return {word_t'(longint'(x) * longint'(x) >> OffsetBits), int'(x)};
  endfunction

  vector_t constant_q, linear_q, quadratic_q, x_q, square_q, base_2_q, factor_2_q;
  tags_t tag_2_q;

  always_ff @(posedge clk_i) begin : look_up
    if (units_i[2] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        constant_q[l] <= constant_rom[row(position[l])];
        linear_q[l] <= linear_rom[row(position[l])];
        quadratic_q[l] <= quadratic_rom[row(position[l])];
        {square_q[l], x_q[l]} <= powers(position[l]);
      end
      base_2_q <= base_1;
      factor_2_q <= factor_1;
      tag_2_q <= tag_1;
    end
  end

  // Stage 3: evaluate the parabola. Synthesis must be told how narrow its multipliers can be.
  function automatic longint narrowed(int value, int bits);
    return longint'(value) << (64 - bits) >>> (64 - bits);
  endfunction

  // The linear term is the widest and comes last, so the other two are added first.
  function automatic word_t parabola(word_t constant, int linear, int x, int quadratic, int square);
    longint first = narrowed(linear, LinearBits) * narrowed(x, OffsetBits);
    longint second = narrowed(quadratic, QuadraticBits) * narrowed(square, OffsetBits);
    word_t rest = constant + word_t'(second >> OffsetBits);
    return word_t'(first + longint'({rest, second[OffsetBits-1:0]}) >> OffsetBits);
  endfunction

  // Meanwhile the base and the factor grow together, until the leading one of the result is sure
  // to fall in its top seven bits.
  function automatic logic [95:0] enlarged(tag_t tag, word_t base, word_t factor);
    word_t zeros = '0;
    for (int step = 16; step >= 4; step /= 2) begin
      if ((base | factor) >> (31 - step) == '0) begin
        base <<= step;
        factor <<= step;
        zeros |= step;
      end
    end
    tag.exponent -= exponent_t'(zeros);
    return {tag, base, factor};
  endfunction

  vector_t curve_q, base_3_q, factor_3_q;
  tags_t tag_3_q;

  always_ff @(posedge clk_i) begin : interpolate
    if (units_i[3] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        curve_q[l] <= parabola(constant_q[l], linear_q[l], x_q[l], quadratic_q[l], square_q[l]);
        {tag_3_q[l], base_3_q[l], factor_3_q[l]} <=
            enlarged(tag_2_q[l], base_2_q[l], factor_2_q[l]);
      end
    end
  end

  // Stage 4: multiply and add. No curve reaches 4.
  function automatic word_t scaled(logic subtract, word_t base, word_t factor, word_t curve);
    word_t narrow = curve % (4 << CurveBits);
    word_t product = word_t'(64'(factor) * 64'(narrow) >> CurveBits);
    return base + (product ^ {32{subtract}}) + word_t'(subtract);
  endfunction

  vector_t magnitude_q;
  tags_t tag_4_q;

  always_ff @(posedge clk_i) begin : scale
    if (units_i[4] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        magnitude_q[l] <= scaled(tag_3_q[l].subtract, base_3_q[l], factor_3_q[l], curve_q[l]);
      end
      tag_4_q <= tag_3_q;
    end
  end

  always_ff @(posedge clk_i) begin : round
    if (units_i[5] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) result_o[l] <= rounded(tag_4_q[l], magnitude_q[l]);
    end
  end
endmodule
