// Supplies one source of one operation, across all lanes, in the select stage.
//
// The operand is a register for the execute stage.
module operand_mux
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic        clk_i,
    input  logic        select_i,
    input  source_t     source_i,
    input  logic        negate_i,
    input  bank_ports_t ports_i,
    input  word_t       scalar_i,     // Zero for a local ID.
    input  vector_t     local_ids_i,
    output vector_t     operand_o
);
  function automatic word_t special_of(word_t local_id);
    word_t value = scalar_i;
    for (int d = 0; d < 3; d++) begin
      logic wanted = source_i == 11'(SpecialLocalX) + 11'(d);
      value |= local_id >> 10 * d & word_t'({10{wanted}});
    end
    return value;
  endfunction

  function automatic vector_t selected();
    vector_t value;
    if (source_i.is_register) value = ports_i[source_i.index[1:0]][column_t'(source_i.port)];
    else for (int l = 0; l < Lanes; l++) value[l] = special_of(local_ids_i[l]);
    for (int l = 0; l < Lanes; l++) value[l] ^= {negate_i, 31'b0};
    return value;
  endfunction

  always_ff @(posedge clk_i) if (select_i) operand_o <= selected();
endmodule
