// Supplies sources of one operation, across all lanes, in the select stage.
//
// The operands are registers for the execute stage.
module operand_mux
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
#(
    parameter int Count = 1
) (
    input  logic                clk_i,
    input  logic [Count-1:0]    select_i,
    input  source_t [Count-1:0] sources_i,
    input  logic                negate_i,
    input  bank_ports_t         ports_i,
    input  word_t [Count-1:0]   scalars_i,    // Zero for a local ID.
    input  vector_t             local_ids_i,
    output vector_t [Count-1:0] operands_o
);
  function automatic word_t part_of(word_t local_id, source_t source);
    word_t part = '0;
    for (int d = 0; d < 3; d++) begin
      part |= local_id >> 10 * d & word_t'({10{source == 11'(SpecialLocalX) + 11'(d)}});
    end
    return part;
  endfunction

  function automatic vector_t value_of(source_t source, word_t scalar);
    vector_t value;
    if (source.is_register) value = ports_i[source.index[1:0]][column_t'(source.port)];
    else for (int l = 0; l < Lanes; l++) value[l] = scalar | part_of(local_ids_i[l], source);
    for (int l = 0; l < Lanes; l++) value[l] ^= {negate_i, 31'b0};
    return value;
  endfunction

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Count; i++) begin
      if (select_i[i]) operands_o[i] <= value_of(sources_i[i], scalars_i[i]);
    end
  end
endmodule
