// The sources that are not registers: a bundle's constants, and the IDs of its work-items.
//
// Those that all lanes share come in two halves, with a bundle's first two passes. That halves the
// multiplexer that each of the bundle's sources needs for them.
module special_sources
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic      clk_i,
    input  logic      rst_ni,
    // From the dispatcher, before the launch's first group
    input  id_write_t id_write_i,
    input  vector_t   id_lanes_i,
    // verilator lint_off UNUSEDSIGNAL
    // The offer stage
    input  pass_t     offer_pass_i,
    input  context_t  offer_context_i,
    input  decoded_t  offer_bundle_i,
    output offer_t    offer_o,
    // The stage before gather
    input  token_t    token_i,
    input  context_t  context_i,
    input  decoded_t  bundle_i,
    // verilator lint_on UNUSEDSIGNAL
    // The select stage
    output vector_t   local_ids_o
);
  offer_t [1:0] halves;  // In the order of special_e.
  assign halves = {
    offer_context_i.group.origin, offer_context_i.group.id, offer_bundle_i.constants
  };
  assign offer_o = halves[offer_pass_i[0]];

  logic wants_ids_q;
  logic [index_bits(IdRows)-1:0] row_q;

  always_ff @(posedge clk_i) begin
    wants_ids_q <= token_i.valid && bundle_i.uses_ids;
    row_q <= $bits(row_q)'(int'(context_i.first_item) / Lanes + int'(token_i.pass));
  end

  // Local IDs are the same in every group, so the dispatcher works them out once for each launch.
  ram #(
      .entry_t(vector_t),
      .Depth  (IdRows)
  ) id_table (
      .clk_i,
      .rst_ni,
      .write_i        (id_write_i.valid),
      .write_address_i(id_write_i.row),
      .write_data_i   (id_lanes_i),
      .read_i         (wants_ids_q),
      .read_address_i (row_q),
      .read_data_o    (local_ids_o)
  );
endmodule
