// A first-in, first-out queue. An entry pushed in one cycle can be popped in the next.
//
// ready_o and valid_o are registers, so a queue also cuts a chain of stalls. The head is read at a
// registered address, which lets synthesis put a deep queue in block RAM.
module fifo #(
    parameter type entry_t = logic,
    parameter int  Depth   = 2
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    // The tail. Push only while ready_o.
    input  logic   push_i,
    input  entry_t data_i,
    output logic   ready_o,
    // The head. Pop only while valid_o.
    input  logic   pop_i,
    output entry_t data_o,
    output logic   valid_o
);
  typedef logic [(Depth > 1 ? $clog2(Depth) : 1)-1:0] place_t;
  localparam place_t Step = place_t'(Depth > 1);

  entry_t entries[2**$clog2(Depth)];
  place_t head_q, tail_q;

  assign data_o = entries[head_q];

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      entries[tail_q] <= data_i;
      tail_q <= tail_q + Step;
    end
    if (pop_i) head_q <= head_q + Step;
    if (push_i != pop_i) begin
      automatic place_t filled = tail_q - head_q;
      valid_o <= push_i || filled != Step;
      ready_o <= pop_i || filled != place_t'(Depth - 1);
    end
    if (!rst_ni) begin
      {head_q, tail_q, valid_o} <= '0;
      ready_o <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && push_i) no_overflow : assert (ready_o);
    if (rst_ni && pop_i) no_underflow : assert (valid_o);
  end
endmodule
