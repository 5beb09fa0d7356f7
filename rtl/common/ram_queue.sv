// A queue for wide entries that keep pace with some other queue, and so need no handshake.
//
// It is a plain RAM: the data follows a pop by one cycle and stays until the next pop.
module ram_queue #(
    parameter  type entry_t = logic,
    parameter  int  Depth   = 2,      // A power of two.
    localparam int  Bits    = $clog2(Depth)
) (
    input  logic          clk_i,
    input  logic          rst_ni,
    input  logic          push_i,
    input  entry_t        data_i,
    input  logic          pop_i,
    output entry_t        data_o,
    output logic [Bits:0] count_o
);
  logic [Bits:0] head_q, tail_q;

  assign count_o = tail_q - head_q;

  always_ff @(posedge clk_i) begin
    if (push_i) tail_q <= tail_q + 1'b1;
    if (pop_i) head_q <= head_q + 1'b1;
    if (!rst_ni) {head_q, tail_q} <= '0;
  end

  ram #(
      .entry_t(entry_t),
      .Depth  (Depth)
  ) store (
      .clk_i,
      .rst_ni,
      .write_i        (push_i),
      .write_address_i(tail_q[Bits-1:0]),
      .write_data_i   (data_i),
      .read_i         (pop_i),
      .read_address_i (head_q[Bits-1:0]),
      .read_data_o    (data_o)
  );

  always_ff @(posedge clk_i) begin
    if (rst_ni && push_i) no_overflow : assert (!count_o[Bits]);
    if (rst_ni && pop_i) no_underflow : assert (count_o != '0);
  end
endmodule
