// Chooses among requesters in turn: the first one after the last that was served.
//
// The choice is combinational. A requester that keeps asking is served within Count turns.
module round_robin #(
    parameter  int Count = 2,  // At most 64.
    localparam int Bits  = Count > 1 ? $clog2(Count) : 1
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic [Count-1:0] request_i,
    output logic [ Bits-1:0] choice_o,   // Zero without a request.
    input  logic             served_i    // The choice has had its turn.
);
  typedef logic [Count-1:0] set_t;

  set_t later_q;  // Those after the last one served.

  always_comb begin
    set_t first;
    first = (request_i & later_q) != '0 ? request_i & later_q : request_i;
    choice_o = '0;
    if (Count > 1 && request_i != '0) choice_o = Bits'(quintet_pkg::lowest(64'(first)));
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) later_q <= '0;
    else if (served_i) later_q <= ~set_t'(1) << choice_o;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && served_i) serves_a_requester : assert (request_i[choice_o]);
  end
endmodule
