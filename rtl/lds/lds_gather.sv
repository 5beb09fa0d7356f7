// Routes the words that the banks read back to their elements, and makes a reply of the steps.
//
// The next operation can gather while the reply waits for the register file. If that one completes
// too, stall_o freezes the LDS.
module lds_gather
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import lds_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    // A turn of a load or an atomic operation, as the banks' words for it arrive
    input  lds_step_t  step_i,         // `closes` only on the operation's very last turn.
    input  logic       replay_i,
    input  addressee_t addressee_i,
    input  elements_t  granted_i,
    input  lds_words_t addresses_i,
    input  lds_words_t read_words_i,
    output logic       stall_o,
    // To the register file
    output logic       reply_valid_o,
    input  logic       reply_ready_i,
    output reply_t     reply_o,
    output mask_t      reply_mask_o,
    output registers_t reply_data_o,
    output logic       idle_o
);
  lds_words_t [MaxSteps-1:0] steps_q;
  lds_words_t latest_q;  // A copy of the step that a replay adds to, which saves choosing it.
  logic [MaxSteps*LdsBanks-1:0][31:0] gathered;
  assign gathered = steps_q;
  logic complete_q, hand_over;
  logic [1:0] spread_q;
  addressee_t addressee_q;

  assign stall_o = complete_q && reply_valid_o && !reply_ready_i;
  assign hand_over = complete_q && !stall_o;
  assign idle_o = !complete_q && !reply_valid_o;

  always_ff @(posedge clk_i) begin : gather
    if (!stall_o) complete_q <= step_i.valid && step_i.closes;
    if (!stall_o && step_i.valid) begin
      automatic word_t banks[LdsBanks];
      automatic lds_words_t words;
      automatic lds_words_t earlier = replay_i ? latest_q : '0;
      for (int b = 0; b < LdsBanks; b++) banks[b] = read_words_i[b];
      for (int e = 0; e < LdsBanks; e++) words[e] = banks[bank_at(addresses_i[e])];
      if (memory_op_bytes(step_i.op) != 4) begin
        for (int e = 0; e < LdsBanks; e++) begin
          words[e] = loaded_value(step_i.op, words[e], 2'(addresses_i[e]));
        end
      end
      for (int e = 0; e < LdsBanks; e++) words[e] = granted_i[e] ? words[e] : earlier[e];
      for (int s = 0; s < MaxSteps; s++) if (int'(step_i.index) == s) steps_q[s] <= words;
      latest_q <= words;
      spread_q <= step_i.spread;
      addressee_q <= addressee_i;
    end
    if (!rst_ni) complete_q <= 1'b0;
  end

  always_ff @(posedge clk_i) begin : reply
    if (reply_ready_i) reply_valid_o <= 1'b0;
    if (hand_over) begin
      reply_valid_o <= 1'b1;
      reply_o <= addressee_q.header;
      reply_mask_o <= addressee_q.mask;
    end
    if (!rst_ni) reply_valid_o <= 1'b0;
  end

  // One word of each work-item: the reverse of what the splitter did.
  function automatic register_t word_of_all(int word, int spread);
    logic [WaveSize-1:0][31:0] words;
    for (int item = 0; item < WaveSize; item++) words[item] = gathered[(item<<spread)+word];
    return words;
  endfunction

  always_ff @(posedge clk_i) begin : transpose
    if (hand_over) begin
      for (int spread = 0; spread < 3; spread++) begin
        if (int'(spread_q) == spread) begin
          for (int word = 0; word < 2 ** spread; word++) begin
            reply_data_o[word] <= word_of_all(word, spread);
          end
        end
      end
    end
  end
endmodule
