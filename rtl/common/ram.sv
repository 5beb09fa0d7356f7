// A memory with one read port and one write port, as block RAM has them.
//
// The data follows a read by one cycle and stays until the next read. No address may be read in
// the cycle in which it is written: block RAM would need a multiplexer on every bit to define that.
module ram #(
    parameter  type entry_t = logic,
    parameter  int  Depth   = 2,
    localparam int  Bits    = Depth > 1 ? $clog2(Depth) : 1
) (
    input  logic              clk_i,
    input  logic              rst_ni,  // Only for the assertion.
    input  logic              write_i,
    input  logic   [Bits-1:0] write_address_i,
    input  entry_t            write_data_i,
    input  logic              read_i,
    input  logic   [Bits-1:0] read_address_i,
    output entry_t            read_data_o
);
  (* no_rw_check *) entry_t entries[Depth];

  always_ff @(posedge clk_i) begin
    if (read_i) read_data_o <= entries[read_address_i];
    if (write_i) entries[write_address_i] <= write_data_i;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && read_i && write_i) no_collision : assert (read_address_i != write_address_i);
  end
endmodule
