// The fused multiply-adder: a * b + c, rounded once. The result is ready after stage 5.
//
// `fadd` is a * 1 + b, `fmul` is a * b + -0, and an integer becomes a float as a * 1 - 0.
// alu_multiplier multiplies the significands while stages 1 and 2 align the addend.
//
// The sum forms in a window of 51 bits. The product stands still, and the addend starts at the top
// and moves down. Whatever leaves the window sets bit 0, the sticky bit, which is all that rounding
// needs to know of it:
//
//    50 48                     24                      0
//   |  pppppppppppppppppppppppppppppppppppppppppppppppp |   the product
//   |cccccccccccccccccccccccc --> shift                 |   the addend
//
// An addend that belongs at the top or higher is over twice the product, so at most one bit
// cancels, and the product's low half cannot reach the result. Then the product is folded: it moves
// down 24 places, which gives the addend the room that would otherwise take a 75-bit window.
//
//   |                          pppppppppppppppppppppppps|   the folded product
module alu_fma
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
    // From alu_multiplier, for stage 3
    input  vector_t product_high_i,
    input  vector_t product_low_i,
    output vector_t result_o
);
  localparam int Window = 51;
  localparam int Fold = 24;
  // The window's top bit has the exponent of a, plus that of b, less this.
  localparam exponent_t ProductBias = 124;
  // An integer's lowest bit is the window's bit 1, and its sign is that of the sum.
  localparam tag_t IntegerTag =
      '{exponent: exponent_t'(127 + Window - 2), subtract: 1'b1, default: '0};

  typedef logic [Window:0] window_t;  // With a sign above it.

  typedef struct packed {
    logic [7:0]  shift;
    logic [23:0] significand;
  } addend_t;

  // Stage 1: compare exponents, and settle infinities and NaNs.
  function automatic logic [63:0] unpacked(alu_op_e op, float_t a, float_t second, float_t third);
    float_t b = op == AluFadd ? One : second;
    float_t c = op == AluFadd ? second : op == AluFmul ? SignBit : third;
    logic product_sign = a.sign ^ b.sign;
    logic product_zero = is_zero(a) || is_zero(b);
    logic product_infinite = is_infinite(a) || is_infinite(b);
    logic subtract = product_sign != c.sign;
    logic invalid = product_infinite && (product_zero || is_infinite(c) && subtract);
    exponent_t shift = 10'(a.exponent) + 10'(b.exponent) - 10'(c.exponent) - ProductBias;
    tag_t tag = '0;

    // Beyond the fold, the product is so far below the addend's last place that its exact position
    // makes no difference.
    tag.fold = shift[9] || shift == '0;
    if (tag.fold) shift += exponent_t'(Fold);
    if (shift[9] || product_zero) shift = '0;

    tag.exponent = 10'(c.exponent) + shift;
    tag.sign = is_infinite(c) ? c.sign : product_sign;
    tag.nan = is_nan(a) || is_nan(b) || is_nan(c) || invalid;
    tag.infinite = product_infinite || is_infinite(c);
    tag.subtract = subtract && !tag.infinite;
    return {tag, shift > 63 ? 8'd63 : 8'(shift[5:0]), 24'(significand(c))};  // And an addend_t.
  endfunction

  addend_t [Lanes-1:0] addend_q;
  tags_t tag_1_q;

  always_ff @(posedge clk_i) begin : unpack
    if (units_i[1] == UnitFma) begin
      if (op_i inside {AluI2f, AluU2f}) begin
        tag_1_q  <= {Lanes{IntegerTag}};
        addend_q <= '0;
      end else begin
        for (int l = 0; l < Lanes; l++) begin
          {tag_1_q[l], addend_q[l]} <= unpacked(op_i, a_i[l], b_i[l], c_i[l]);
        end
      end
    end
  end

  // Stage 2: move the addend to its place, and invert it if it is to be subtracted. A window is
  // kept as two words, which simulates faster.
  function automatic logic [63:0] aligned(addend_t addend, logic subtract);
    logic [63:0] at_top = 64'(addend.significand) << (Window - 24);
    logic [63:0] leaving = ~('1 << addend.shift % 64);
    return (at_top >> addend.shift % 64 | 64'((at_top & leaving) != '0)) ^ {64{subtract}};
  endfunction

  vector_t aligned_high_q, aligned_low_q;
  tags_t tag_2_q;

  always_ff @(posedge clk_i) begin : align
    if (units_i[2] == UnitFma) begin
      for (int l = 0; l < Lanes; l++) begin
        {aligned_high_q[l], aligned_low_q[l]} <= aligned(addend_q[l], tag_1_q[l].subtract);
      end
      tag_2_q <= tag_1_q;
    end
  end

  // Stage 3: add. The magnitude of a negative sum is ~(sum - 1), and stage 4 does the inverting.
  function automatic logic [63:0] added(logic fold, logic subtract, window_t product,
                                        window_t addend);
    window_t whole = product << 1;
    window_t folded = window_t'(whole[48:Fold]) | window_t'(whole[Fold-1:0] != '0);
    window_t less = (fold ? folded : whole) + addend;  // One less than a difference.
    window_t sum = less + window_t'(subtract);
    return {sum[Window], 63'(Window'(sum[Window] ? less : sum))};
  endfunction

  vector_t sum_high_q, sum_low_q;
  tags_t tag_3_q;

  always_ff @(posedge clk_i) begin : add
    if (units_i[3] == UnitFma) begin
      for (int l = 0; l < Lanes; l++) begin
        {sum_high_q[l], sum_low_q[l]} <= added(
            tag_2_q[l].fold,
            tag_2_q[l].subtract,
            window_t'({product_high_i[l], product_low_i[l]}),
            window_t'({aligned_high_q[l], aligned_low_q[l]})
        );
      end
      tag_3_q <= tag_2_q;
    end
  end

  // Stage 4: bring the leading one into the top seven bits, and keep a word from there.
  function automatic logic [63:0] normalized(tag_t tag, logic [63:0] sum);
    logic [63:0] magnitude = (sum ^ {64{sum[63]}}) << (64 - Window);
    word_t zeros = '0;
    tag.sign ^= sum[63];
    for (int step = 28; step >= 7; step /= 2) begin
      if (magnitude >> (64 - step) == '0) begin
        magnitude <<= step;
        zeros += step;
      end
    end
    tag.exponent -= exponent_t'(zeros);
    if (tag.subtract && magnitude[63:57] == '0) tag.sign = 1'b0;  // x - x is +0.
    return {tag, magnitude[63:32] | word_t'(magnitude[31:0] != '0)};
  endfunction

  vector_t magnitude_q;
  tags_t tag_4_q;

  always_ff @(posedge clk_i) begin : normalize
    if (units_i[4] == UnitFma) begin
      for (int l = 0; l < Lanes; l++) begin
        {tag_4_q[l], magnitude_q[l]} <= normalized(tag_3_q[l], {sum_high_q[l], sum_low_q[l]});
      end
    end
  end

  always_ff @(posedge clk_i) begin : round
    if (units_i[5] == UnitFma) begin
      for (int l = 0; l < Lanes; l++) result_o[l] <= rounded(tag_4_q[l], magnitude_q[l]);
    end
  end
endmodule
