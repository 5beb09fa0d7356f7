// One of a SIMD's ALU slots, across all lanes. It takes a new operation every cycle.
//
// result_o holds an operation's result AluLatency clock edges after the cycle that presented it,
// and anything at other times. As all operations take equally long, nothing ever stalls.
//
//   stage           1         2         3            4          5        6
//   integer         compute   wait in the ring ........................  choose
//   float           compute   wait in the ring ........................  choose
//   multiplier      factors   multiply  add          finish     wait     choose
//   fma             unpack    align     add          normalize  round    choose
//   transcendental  reduce    look up   interpolate  scale      add      round, choose
//
// A stage's registers change only when it holds an operation of its unit, which saves power in
// silicon and time in the simulator.
module alu_slot
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import alu_pkg::*;
#(
    parameter bit Transcendental = 1'b0
) (
    input  logic    clk_i,
    input  logic    rst_ni,
    input  alu_op_e op_i,     // AluNop when idle.
    input  vector_t a_i,
    input  vector_t b_i,
    input  vector_t c_i,
    output vector_t result_o
);
  alu_unit_e first_unit;
  alu_unit_e [AluLatency:2] later_units_q;
  stages_t units;

  always_comb first_unit = alu_op_unit(op_i);
  assign units = {later_units_q[AluLatency-1:2], first_unit};
  always_ff @(posedge clk_i) later_units_q <= rst_ni ? units : '0;

  vector_t integer_result, float_result, multiplier_result, fma_result;
  vector_t product_high, product_low, transcendental_magnitude;
  tags_t transcendental_tag;

  alu_integer u_integer (
      .clk_i,
      .valid_i (first_unit == UnitInteger),
      .op_i,
      .a_i,
      .b_i,
      .c_i,
      .result_o(integer_result)
  );

  alu_float u_float (
      .clk_i,
      .valid_i (first_unit == UnitFloat),
      .op_i,
      .a_i,
      .b_i,
      .result_o(float_result)
  );

  alu_multiplier u_multiplier (
      .clk_i,
      .units_i       (units),
      .op_i,
      .a_i,
      .b_i,
      .c_i,
      .product_high_o(product_high),
      .product_low_o (product_low),
      .result_o      (multiplier_result)
  );

  alu_fma u_fma (
      .clk_i,
      .units_i       (units),
      .op_i,
      .a_i,
      .b_i,
      .c_i,
      .product_high_i(product_high),
      .product_low_i (product_low),
      .result_o      (fma_result)
  );

  if (Transcendental) begin : g_transcendental
    alu_transcendental u_transcendental (
        .clk_i,
        .units_i    (units),
        .op_i,
        .a_i,
        .tag_o      (transcendental_tag),
        .magnitude_o(transcendental_magnitude)
    );
  end else begin : g_no_transcendental
    assign transcendental_tag = '0;
    assign transcendental_magnitude = '0;
  end

  // A result that is ready after one stage stays in place, instead of moving down a delay line.
  // Stage 6 reads the entry that stage 2 wrote one turn of the ring ago.
  localparam int RingEntries = AluLatency - 2;
  vector_t ring_q[RingEntries];
  logic [$clog2(RingEntries)-1:0] turn_q;

  always_ff @(posedge clk_i) begin : wait_in_ring
    turn_q <= rst_ni ? turn_q + 1'b1 : '0;
    if (units[2] inside {UnitInteger, UnitFloat}) begin
      ring_q[turn_q] <= units[2] == UnitInteger ? integer_result : float_result;
    end
  end

  always_ff @(posedge clk_i) begin : choose
    case (later_units_q[AluLatency])
      UnitNone: ;
      UnitFma: result_o <= fma_result;
      UnitMultiplier: result_o <= multiplier_result;
      UnitTranscendental:
      for (int l = 0; l < Lanes; l++) begin
        result_o[l] <= rounded(transcendental_tag[l], transcendental_magnitude[l]);
      end
      default: result_o <= ring_q[turn_q];
    endcase
  end
endmodule
