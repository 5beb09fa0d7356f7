// Picks the elements of a step that the banks can serve together, and replays the rest.
//
// Each bank serves the word of its lowest waiting element, and every other element that wants the
// same word rides along: a broadcast. Atomic operations never share, so they apply one after the
// other. A step with no conflict takes one turn, and one with n words in a bank takes n.
module lds_arbiter
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import lds_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       advance_i,    // Take a turn.
    // From the splitter. A step stays until done_o.
    input  logic       valid_i,
    input  logic       atomic_i,
    input  elements_t  elements_i,
    input  lds_words_t addresses_i,
    output logic       done_o,
    // The turn, in the same cycle
    output logic       replay_o,     // It is not the step's first.
    output elements_t  granted_o,
    output lds_words_t words_o       // By bank: the index in the LDS of the word that it serves.
);
  localparam word_t WordBits = LdsBytes / 4 - 1;

  elements_t left_q, waiting, winners;
  assign waiting = replay_o ? left_q : elements_i;
  assign replay_o = left_q != '0;
  assign done_o = advance_i && (!valid_i || winners == waiting);
  assign granted_o = advance_i ? winners : '0;

  always_comb begin
    word_t served[LdsBanks];
    lds_words_t claims;
    winners = '0;
    words_o = '0;
    claims = '0;
    served = '{default: '0};
    if (valid_i) begin
      // Two elements can share a bank if their claims are equal.
      for (int e = 0; e < LdsBanks; e++) begin
        claims[e] = addresses_i[e] / 4 & WordBits | e << 24 & {32{atomic_i}};
      end
      for (int e = LdsBanks - 1; e >= 0; e--) begin
        if (waiting[e]) served[lds_bank_t'(claims[e])] = claims[e];
      end
      for (int e = 0; e < LdsBanks; e++)
        winners |= elements_t'(served[lds_bank_t'(claims[e])] == claims[e]) << e;
      winners &= waiting;
      for (int b = 0; b < LdsBanks; b++) words_o[b] = served[b] & WordBits;
    end
  end

  always_ff @(posedge clk_i) begin
    if (valid_i && advance_i) left_q <= waiting & ~winners;
    if (!rst_ni) left_q <= '0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && valid_i && advance_i && waiting != '0) makes_progress : assert (granted_o != '0);
  end
endmodule
