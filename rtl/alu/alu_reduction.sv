// Stage 1 of the transcendental unit: reduces each function to the one form
//
//   result = (base + factor * curve(position)) * 2^exponent,   or base - ... if tag.subtract
//
// where `curve` is a stretch of the table that is smooth and lies between 1/2 and 2. Functions that
// pass through zero get their smallness from the exact `factor`, so they keep their relative
// accuracy there. With a = m * 2^e and m in [1, 2):
//
//   operation   base   factor   curve
//   rcp         0      1        1 / m
//   rsqrt       0      1        1 / sqrt(m), or 1 / sqrt(2 m) if e is odd
//   sqrt        0      m        the same
//   exp2        0      1        2^f, where f is a - floor(a)
//   log2        |e|    |f|      log2(1 + f) / f, where f is m - 1; from 1.5 up, m / 2 - 1 and e + 1
//   sin, cos    0      u        sin(u pi / 2) / u, where u is the quarter turns to the nearest zero
module alu_reduction
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_table_pkg::*;
  import quintet_pkg::*;
  import alu_pkg::*;
(
    input  logic    clk_i,
    input  logic    valid_i,
    input  alu_op_e op_i,
    input  vector_t a_i,
    // One cycle later
    output vector_t position_o,  // In the table: a curve's number, and PositionBits of fraction.
    output vector_t base_o,
    output vector_t factor_o,    // Below 2^31.
    output tags_t   tag_o
);
  localparam word_t Unity = 32'h4000_0000;  // A factor of 1, if tag.exponent is 128.
  localparam word_t WholeCurve = 1 << PositionBits;

  typedef struct packed {
    tag_t  tag;
    word_t position;
    word_t base;
    word_t factor;
  } reduced_t;

  function automatic word_t on_curve(int curve, logic [22:0] fraction);
    return curve * WholeCurve | word_t'(fraction) << (PositionBits - 23);
  endfunction

  function automatic reduced_t reciprocal(float_t a);
    tag_t tag = '0;
    tag.exponent = 255 - 10'(a.exponent);
    tag.sign = a.sign;
    tag.nan = is_nan(a);
    tag.infinite = is_zero(a);
    return '{tag: tag, position: on_curve(CurveRcp, a.fraction), base: '0, factor: Unity};
  endfunction

  function automatic reduced_t root(logic inverse, float_t a);
    word_t position = on_curve(a.exponent[0] ? CurveRsqrtEven : CurveRsqrtOdd, a.fraction);
    word_t factor = !inverse ? significand(a) << 7 : is_infinite(a) ? '0 : Unity;
    exponent_t half = 10'(a.exponent) >> 1;
    tag_t tag = '0;
    tag.exponent = inverse ? 192 - half - 10'(a.exponent[0]) : 65 + half;
    tag.sign = a.sign;
    tag.nan = is_nan(a) || a.sign && !is_zero(a);
    tag.infinite = inverse ? is_zero(a) : is_infinite(a);
    return '{tag: tag, position: position, base: '0, factor: factor};
  endfunction

  // The base and the factor have 24 bits of fraction.
  function automatic reduced_t logarithm(float_t a);
    logic halved = a.fraction[22];
    logic negative = a.exponent < One.exponent;
    logic [7:0] whole = a.exponent - One.exponent + 8'(halved);
    word_t base = {negative ? -whole : whole, 24'b0};
    word_t factor = halved ? 32'h80_0000 - word_t'(a.fraction) : word_t'(a.fraction) << 1;
    tag_t tag = '0;
    tag.exponent = 127 + 7;
    tag.sign = negative;
    tag.nan = is_nan(a) || a.sign && !is_zero(a);
    tag.infinite = is_zero(a) || is_infinite(a);
    tag.subtract = negative != halved;
    return '{tag: tag, position: on_curve(CurveLog2, a.fraction), base: base, factor: factor};
  endfunction

  // exp2, sin and cos repeat, so they share a shifter that splits their operand into whole
  // stretches of their curve and a fraction of one.
  function automatic reduced_t periodic(logic power, logic sine, float_t a);
    exponent_t places =
        exponent_t'(127 + 23 + 31 - PositionBits - (power ? 0 : 2)) - 10'(a.exponent);
    word_t fixed = places > 63 ? '0 : word_t'(64'(significand(a)) << 31 >> places[5:0]);
    exponent_t whole = 10'(fixed[31:PositionBits]);
    word_t fraction = fixed % WholeCurve;
    logic [1:0] quadrant = whole[1:0] + 2'(!sine);
    word_t distance = (power ? a.sign : quadrant[0]) ? WholeCurve - fraction : fraction;
    word_t position, factor;
    tag_t tag = '0;

    if (power) begin
      logic huge = a.exponent >= One.exponent + 7;
      position = CurveExp2 * WholeCurve | distance % WholeCurve;
      factor = huge ? '0 : Unity;
      tag.exponent = !a.sign ? 128 + whole : fraction == '0 ? 128 - whole : 127 - whole;
      tag.nan = is_nan(a);
      tag.infinite = huge && !a.sign;
    end else begin
      logic tiny = sine && a.exponent < One.exponent - 2;  // Then `fixed` may have lost bits.
      position = CurveSin * WholeCurve | distance;  // At a peak, the start of the next curve.
      factor = tiny ? significand(a) << 7 : distance;
      tag.exponent = tiny ? 10'(a.exponent) + 3 : exponent_t'(127 + 31 - PositionBits);
      tag.sign = (quadrant[1] && (quadrant[0] || fraction != '0)) != (sine && a.sign);
      tag.nan = is_nan(a) || is_infinite(a);
    end
    return '{tag: tag, position: position, base: '0, factor: factor};
  endfunction

  always_ff @(posedge clk_i) begin : reduce
    if (valid_i) begin
      if (op_i == AluRcp) begin
        for (int l = 0; l < Lanes; l++) begin
          {tag_o[l], position_o[l], base_o[l], factor_o[l]} <= reciprocal(a_i[l]);
        end
      end else if (op_i inside {AluRsqrt, AluSqrt}) begin
        for (int l = 0; l < Lanes; l++) begin
          {tag_o[l], position_o[l], base_o[l], factor_o[l]} <= root(op_i == AluRsqrt, a_i[l]);
        end
      end else if (op_i == AluLog2) begin
        for (int l = 0; l < Lanes; l++) begin
          {tag_o[l], position_o[l], base_o[l], factor_o[l]} <= logarithm(a_i[l]);
        end
      end else begin
        for (int l = 0; l < Lanes; l++) begin
          {tag_o[l], position_o[l], base_o[l], factor_o[l]} <=
              periodic(op_i == AluExp2, op_i == AluSin, a_i[l]);
        end
      end
    end
  end
endmodule
