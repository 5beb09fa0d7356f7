// A slot's one multiplier, 32 x 32 bits, and the integer operations that use it.
//
// It is also the slot's shifter. The product of a and 2^n has a << n in its low half and
// a >> (32 - n) in its high half, and the two together are a rotation. A float becomes an integer
// by such a shift of its significand.
//
// alu_fma takes its product from here after stage 2. An integer result is ready after stage 5.
module alu_multiplier
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import alu_pkg::*;
(
    input  logic    clk_i,
    input  stages_t units_i,
    input  alu_op_e op_i,
    input  vector_t a_i,
    input  vector_t b_i,
    input  vector_t c_i,
    output vector_t product_high_o,
    output vector_t product_low_o,
    output vector_t result_o
);
  // How a lane makes its result of the product. Like tag_t, it fills a word.
  typedef struct packed {
    logic [20:0] spare;
    logic        high;          // Stage 3 takes this half,
    logic        low;           // and this one, and adds the addend.
    logic        inverts;       // Stage 4 flips every bit,
    logic        extends_sign;  // after filling with the field's top bit instead of zeros,
    logic        cuts;          // if it keeps only a field
    logic [5:0]  width;         // of so many bits.
  } recipe_t;
  typedef recipe_t [Lanes-1:0] recipes_t;

  typedef struct packed {
    recipe_t recipe;
    word_t   addend;
    word_t   x;
    word_t   y;
  } task_t;

  function automatic word_t low_bits(word_t count);
    return ~('1 << count % 32);
  endfunction

  // Stage 1: choose the factors. A funnel shift rotates the bits that it keeps of its two words.
  function automatic task_t prepared(alu_op_e op, word_t a, word_t b, word_t c);
    localparam logic [7:0] WholeExponent = One.exponent + 23;  // The last place is 1.
    logic multiplies = op inside {AluMul, AluMad, AluMulHiI, AluMulHiU};
    logic converts = op inside {AluF2i, AluF2u};
    logic funnel = op == AluFunnel;
    float_t f = a;
    logic [4:0] places = funnel ? c[4:0] : b[4:0];
    logic [4:0] power = converts ? 5'(f.exponent - WholeExponent) : op == AluShl ? places : -places;
    task_t t = '0;

    t.x = converts ? {9'b1, f.fraction} : pick(low_bits(c) | all(!funnel), a, b);
    t.y = multiplies ? b : 1 << power;
    t.addend = c & all(op == AluMad);
    t.recipe.high = multiplies ? op inside {AluMulHiI, AluMulHiU} : op != AluShl && places != '0;
    t.recipe.low = !t.recipe.high || funnel;
    t.recipe.cuts = op inside {AluExtractU, AluExtractI};
    t.recipe.extends_sign = op == AluExtractI;
    t.recipe.width = 6'(c[4:0]);

    // A negative result is ~(magnitude - 1). One that is too large starts from all ones.
    if (converts) begin
      logic zero = f.exponent < One.exponent || is_nan(f) || f.sign && op == AluF2u;
      logic huge = !zero && f.exponent > One.exponent + (op == AluF2i ? 30 : 31);
      t.recipe.high = !zero && f.exponent < WholeExponent;
      t.recipe.low = !zero && !huge && !t.recipe.high;
      t.recipe.inverts = !zero && f.sign;
      t.recipe.cuts = huge && op == AluF2i;
      t.recipe.width = 31;
      t.addend = all(huge || t.recipe.inverts);
    end
    return t;
  endfunction

  // If either factor is zero, it is enough to clear one.
  function automatic logic [63:0] significands(alu_op_e op, float_t a, float_t second);
    float_t b = op == AluFadd ? One : second;
    return {9'b1, a.fraction, is_zero(a) ? '0 : significand(b)};
  endfunction

  vector_t x_q, y_q, addend_1_q;
  recipes_t recipe_1_q;
  logic x_signed_q, y_signed_q;

  always_ff @(posedge clk_i) begin : choose_factors
    if (units_i[1] == UnitMultiplier) begin
      for (int l = 0; l < Lanes; l++) begin
        {recipe_1_q[l], addend_1_q[l], x_q[l], y_q[l]} <= prepared(op_i, a_i[l], b_i[l], c_i[l]);
      end
      x_signed_q <= op_i inside {AluMulHiI, AluShrI};
      y_signed_q <= op_i == AluMulHiI;
    end else if (units_i[1] == UnitFma) begin
      if (op_i inside {AluI2f, AluU2f}) begin
        x_q <= a_i;
        y_q <= {Lanes{32'd1}};
      end else begin
        for (int l = 0; l < Lanes; l++) {x_q[l], y_q[l]} <= significands(op_i, a_i[l], b_i[l]);
      end
      x_signed_q <= op_i == AluI2f;
      y_signed_q <= 1'b0;
    end
  end

  // Stage 2: multiply. With a 33rd bit, one signed multiplier serves for unsigned factors too.
  function automatic longint widened(logic is_signed, word_t factor);
    return longint'($signed({is_signed && factor[31], factor}));
  endfunction

  function automatic logic [63:0] product(logic x_signed, word_t x, logic y_signed, word_t y);
    return widened(x_signed, x) * widened(y_signed, y);
  endfunction

  vector_t addend_2_q;
  recipes_t recipe_2_q;

  always_ff @(posedge clk_i) begin : multiply
    if (units_i[2] inside {UnitMultiplier, UnitFma}) begin
      for (int l = 0; l < Lanes; l++) begin
        {product_high_o[l], product_low_o[l]} <= product(x_signed_q, x_q[l], y_signed_q, y_q[l]);
      end
    end
    if (units_i[2] == UnitMultiplier) begin
      addend_2_q <= addend_1_q;
      recipe_2_q <= recipe_1_q;
    end
  end

  // Each of these two stages reads only its own part of the recipe.
  // verilator lint_off UNUSEDSIGNAL
  function automatic word_t sum(recipe_t recipe, word_t high, word_t low, word_t addend);
    return (high & all(recipe.high) | low & all(recipe.low)) + addend;
  endfunction

  function automatic word_t finished(recipe_t recipe, word_t value);
    word_t field = low_bits(word_t'(recipe.width)) | all(!recipe.cuts);
    logic negative = recipe.extends_sign && 1'(value << 1 >> recipe.width[4:0]);
    return pick(field, value, all(negative)) ^ all(recipe.inverts);
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  vector_t sum_q, finished_q;
  recipes_t recipe_3_q;

  always_ff @(posedge clk_i) begin : add
    if (units_i[3] == UnitMultiplier) begin
      for (int l = 0; l < Lanes; l++) begin
        sum_q[l] <= sum(recipe_2_q[l], product_high_o[l], product_low_o[l], addend_2_q[l]);
      end
      recipe_3_q <= recipe_2_q;
    end
  end

  always_ff @(posedge clk_i) begin : finish
    if (units_i[4] == UnitMultiplier) begin
      for (int l = 0; l < Lanes; l++) finished_q[l] <= finished(recipe_3_q[l], sum_q[l]);
    end
  end

  always_ff @(posedge clk_i) if (units_i[5] == UnitMultiplier) result_o <= finished_q;
endmodule
