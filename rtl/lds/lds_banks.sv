// The LDS's storage: a RAM for each bank, and the way in for stores and atomic operations.
//
// A turn is latched in one cycle and reaches the RAMs in the next, so read_words_o follows it by
// two. An atomic operation then computes for a cycle and writes in the one after, while busy_o
// holds the next turn back.
module lds_banks
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import lds_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       stall_i,       // Freezes everything.
    // From the arbiter
    input  logic       turn_i,
    input  memory_op_e op_i,
    input  elements_t  granted_i,
    input  lds_words_t words_i,       // By bank.
    input  lds_words_t addresses_i,   // These three by element.
    input  lds_words_t values_i,
    input  lds_words_t compares_i,
    output logic       busy_o,
    output logic       idle_o,
    output lds_words_t read_words_o   // By bank.
);
  memory_op_e op_q;
  logic read_q, write_q, compute_q;
  lds_words_t words_q, values_q, compares_q, strobes_q;

  assign busy_o = compute_q || (read_q && is_atomic(op_q));
  assign idle_o = !read_q && !compute_q && !write_q;

  always_ff @(posedge clk_i) begin
    if (!stall_i) begin
      read_q <= turn_i && !is_store(op_i);
      write_q <= turn_i && is_store(op_i) || compute_q;
      compute_q <= read_q && is_atomic(op_q);

      if (turn_i) begin
        op_q <= op_i;
        words_q <= words_i;
      end

      // Each granted element drops its bytes into its bank's word. The highest wins.
      if (turn_i && (is_store(op_i) || is_atomic(op_i))) begin
        automatic logic [3:0] size = ~(4'hf << memory_op_bytes(op_i));
        automatic word_t values[LdsBanks] = '{default: '0};
        automatic word_t compares[LdsBanks] = '{default: '0};
        automatic word_t strobes[LdsBanks] = '{default: '0};
        automatic lds_words_t by_bank;
        for (int e = 0; e < LdsBanks; e++) begin
          if (granted_i[e]) begin
            automatic word_t address = addresses_i[e];
            automatic lds_bank_t bank = bank_at(address);
            automatic logic [3:0] strobe = size << address[1:0];
            automatic word_t value = stored_value(op_i, values_i[e]);
            automatic word_t bits = memory_pkg::byte_bits(strobe);
            values[bank] = memory_pkg::overlay(values[bank], value, bits);
            compares[bank] = compares_i[e];
            strobes[bank] |= word_t'(strobe);
          end
        end
        for (int b = 0; b < LdsBanks; b++) by_bank[b] = values[b];
        values_q <= by_bank;
        for (int b = 0; b < LdsBanks; b++) by_bank[b] = compares[b];
        compares_q <= by_bank;
        for (int b = 0; b < LdsBanks; b++) by_bank[b] = strobes[b];
        strobes_q <= by_bank;
      end else if (compute_q) begin
        automatic lds_words_t results;
        for (int b = 0; b < LdsBanks; b++)
          results[b] = atomic_result(op_q, read_words_o[b], values_q[b], compares_q[b]);
        values_q <= results;
      end
    end
    if (!rst_ni) {read_q, write_q, compute_q} <= '0;
  end

  for (genvar b = 0; b < LdsBanks; b++) begin : g_bank
    (* no_rw_check *) logic [3:0][7:0] rows[LdsRows];

    always_ff @(posedge clk_i) begin
      if (read_q && !stall_i) read_words_o[b] <= rows[lds_row_t'(words_q[b]/LdsBanks)];
      if (write_q && !stall_i) begin
        automatic lds_row_t row = lds_row_t'(words_q[b] / LdsBanks);
        automatic logic [3:0][7:0] merged = rows[row];
        for (int i = 0; i < 4; i++) merged[i] = strobes_q[b][i] ? values_q[b][8*i+:8] : merged[i];
        rows[row] <= merged;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && turn_i) waits_while_busy : assert (!busy_o && !stall_i);
    if (rst_ni) one_use_of_the_rams : assert (!(read_q && write_q));
    if (rst_ni && $past(idle_o && !turn_i)) idle_until_a_turn : assert (!(read_q || write_q));
  end
endmodule
