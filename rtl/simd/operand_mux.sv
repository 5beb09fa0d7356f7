// Supplies one source of one operation, across all lanes.
//
// It works out where the value comes from once for each bundle, while the banks are read, and then
// picks that vector for each pass. The operand is a register for the execute stage.
module operand_mux
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic        clk_i,
    // The offer stage
    input  logic [1:0]  offering_i,   // Which half of the specials offer_i is, if either.
    input  offer_t      offer_i,
    input  logic        used_i,
    input  source_t     source_i,
    input  logic        negate_i,
    // A bundle's first pass is in the gather stage
    input  logic        begins_i,
    // The select stage
    input  logic        select_i,
    input  bank_ports_t ports_i,
    input  vector_t     local_ids_i,
    output vector_t     operand_o
);
  typedef struct packed {
    logic       used;
    logic       negate;
    logic       is_register;
    bank_t      bank;
    column_t    port;
    logic [2:0] local_id;  // A bit each for z, y and x.
  } plan_t;

  plan_t next_q, plan_q;
  word_t next_scalar_q, scalar_q;

  // The word that all lanes share, provided that its half is on offer. Zero for a local ID.
  function automatic word_t scalar();
    logic [3:0] special = source_i.index[3:0];
    logic [2:0] word = 3'(special - SpecialConstant0 - (offering_i[1] ? 4'(OfferedWords) : '0));
    word_t offered = word[2] ? offer_i[4] : offer_i[{1'b0, word[1:0]}];
    word_t power = {1'b0, source_i.index, 23'b0};
    word_t number = {{24{source_i.port[0]}}, source_i.index};
    if (source_i.port == '0 && special >= SpecialConstant0) return offered;
    return source_i.port[1] ? number : source_i.port[0] ? power : '0;
  endfunction

  always_ff @(posedge clk_i) begin : plan
    if (offering_i[0]) begin
      next_q.used <= used_i;
      if (used_i) begin
        next_q.negate <= negate_i;
        next_q.is_register <= source_i.is_register;
        next_q.bank <= source_i.index[1:0];
        next_q.port <= column_t'(source_i.port);
        next_q.local_id <= is_local_id(source_i) ? 3'(4'b1 << source_i.index[1:0] >> 1) : '0;
      end
    end
    if (offering_i != '0) begin
      if (used_i && !source_i.is_register && (offering_i[0] || in_second_half(source_i))) begin
        next_scalar_q <= scalar();
      end
    end
    if (begins_i) begin
      plan_q   <= next_q;
      scalar_q <= next_scalar_q;
    end
  end

  function automatic word_t special_of(word_t ids);
    word_t value = scalar_q;
    for (int d = 0; d < 3; d++) value |= ids >> 10 * d & word_t'({10{plan_q.local_id[d]}});
    return value;
  endfunction

  function automatic vector_t selected();
    vector_t value;
    if (plan_q.is_register) value = ports_i[plan_q.bank][plan_q.port];
    else for (int l = 0; l < Lanes; l++) value[l] = special_of(local_ids_i[l]);
    for (int l = 0; l < Lanes; l++) value[l] ^= {plan_q.negate, 31'b0};
    return value;
  endfunction

  always_ff @(posedge clk_i) if (select_i && plan_q.used) operand_o <= selected();
endmodule
