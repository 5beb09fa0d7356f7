// Reciprocal, roots, exponential, logarithm, sine and cosine.
//
// alu_reduction turns each into base + factor * curve(position). The table holds a parabola for
// each short segment of each curve. The result is ready after stage 5, but for its rounding, which
// alu_slot does. sw/isa/transcendental.cpp defines the same results, bit for bit.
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
    output tags_t   tag_o,
    output vector_t magnitude_o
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

  // Stage 3: find the parabola's terms. Synthesis must be told how narrow its multipliers can be.
  function automatic longint narrowed(int value, int bits);
    return longint'(value) << (64 - bits) >>> (64 - bits);
  endfunction

  function automatic logic [63:0] term(int coefficient, int bits, int power);
    return narrowed(coefficient, bits) * narrowed(power, OffsetBits);
  endfunction

  // The constant and the quadratic term, with the same OffsetBits of fraction as a term.
  function automatic logic [63:0] even_terms(word_t constant, int quadratic, int square);
    return (64'(constant) << OffsetBits) + term(quadratic, QuadraticBits, square);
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

  vector_t odd_high_q, odd_low_q, even_high_q, even_low_q, base_3_q, factor_3_q;
  tags_t tag_3_q;

  always_ff @(posedge clk_i) begin : interpolate
    if (units_i[3] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        {odd_high_q[l], odd_low_q[l]} <= term(linear_q[l], LinearBits, x_q[l]);
        {even_high_q[l], even_low_q[l]} <= even_terms(constant_q[l], quadratic_q[l], square_q[l]);
        {tag_3_q[l], base_3_q[l], factor_3_q[l]} <=
            enlarged(tag_2_q[l], base_2_q[l], factor_2_q[l]);
      end
    end
  end

  // Stage 4: add the terms, and multiply each half of their sum by the factor. No curve reaches 4.
  localparam int HalfBits = (CurveBits + 2) / 2;

  function automatic logic [95:0] scaled(word_t factor, logic [63:0] odd, logic [63:0] even);
    logic [1:0][HalfBits-1:0] curve = (2 * HalfBits)'(odd + even >> OffsetBits);
    return {64'(factor) * 64'(curve[1]), word_t'(64'(factor) * 64'(curve[0]) >> HalfBits)};
  endfunction

  vector_t upper_high_q, upper_low_q, lower_q, base_4_q;
  tags_t tag_4_q;

  always_ff @(posedge clk_i) begin : scale
    if (units_i[4] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        {upper_high_q[l], upper_low_q[l], lower_q[l]} <=
            scaled(factor_3_q[l], {odd_high_q[l], odd_low_q[l]}, {even_high_q[l], even_low_q[l]});
      end
      base_4_q <= base_3_q;
      tag_4_q  <= tag_3_q;
    end
  end

  // Stage 5: join the halves of the product, and add the base.
  function automatic word_t sum(logic subtract, word_t base, logic [63:0] upper, word_t lower);
    word_t product = word_t'(upper + 64'(lower) >> (CurveBits - HalfBits));
    return base + (product ^ all(subtract)) + word_t'(subtract);
  endfunction

  always_ff @(posedge clk_i) begin : add
    if (units_i[5] == UnitTranscendental) begin
      for (int l = 0; l < Lanes; l++) begin
        magnitude_o[l] <=
            sum(tag_4_q[l].subtract, base_4_q[l], {upper_high_q[l], upper_low_q[l]}, lower_q[l]);
      end
      tag_o <= tag_4_q;
    end
  end
endmodule
