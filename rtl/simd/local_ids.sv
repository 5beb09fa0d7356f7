// The local IDs of a pass's work-items.
//
// They are the same in every group, so the dispatcher works them out once for each launch.
module local_ids
  import quintet_config_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic      clk_i,
    input  logic      rst_ni,
    // From the dispatcher, before the launch's first group
    input  id_write_t write_i,
    input  vector_t   lanes_i,
    // Two stages before select
    input  token_t    token_i,
    input  logic      wanted_i,
    input  item_t     first_item_i,
    // The select stage
    output vector_t   ids_o
);
  logic wanted_q;
  logic [index_bits(IdRows)-1:0] row_q;

  always_ff @(posedge clk_i) begin
    wanted_q <= token_i.valid && wanted_i;
    row_q <= $bits(row_q)'(int'(first_item_i) / Lanes + int'(token_i.pass));
  end

  ram #(
      .entry_t(vector_t),
      .Depth  (IdRows)
  ) id_table (
      .clk_i,
      .rst_ni,
      .write_i        (write_i.valid),
      .write_address_i(write_i.row),
      .write_data_i   (lanes_i),
      .read_i         (wanted_q),
      .read_address_i (row_q),
      .read_data_o    (ids_o)
  );
endmodule
