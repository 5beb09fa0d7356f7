// Cuts LDS operations into steps, one a cycle, and checks every element against the group's share.
//
// An element that is misaligned or out of bounds is left out of elements_o. The first of them in an
// operation is reported a cycle after its step.
module lds_splitter
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
  import lds_pkg::*;
(
    input  logic       clk_i,
    input  logic       rst_ni,
    input  word_t      lds_bytes_i,
    // From the request queue
    input  logic       valid_i,
    output logic       ready_o,
    // verilator lint_off UNUSEDSIGNAL
    input  access_t    access_i,
    // verilator lint_on UNUSEDSIGNAL
    input  mask_t      mask_i,
    input  register_t  address_i,
    input  registers_t data_i,
    // To the arbiter
    input  logic       advance_i,    // The outputs may change.
    output lds_step_t  step_o,
    output addressee_t addressee_o,
    output elements_t  elements_o,
    output lds_words_t addresses_o,  // In the whole LDS.
    output lds_words_t values_o,
    output lds_words_t compares_o,
    output fault_t     fault_o
);
  step_index_t index_q;
  logic [1:0] spread;
  logic closes;

  assign spread  = access_i.last[1] ? 2'd2 : access_i.last;
  assign closes  = (int'(index_q) + 1) * LdsBanks >= WaveSize << spread;
  assign ready_o = valid_i && advance_i && closes;

  function automatic int item_at(int item_spread, int element);
    return ((int'(index_q) * LdsBanks | element) >> item_spread) % WaveSize;
  endfunction

  function automatic int word_at(int item_spread, int element);
    return (int'(index_q) * LdsBanks | element) & ((1 << item_spread) - 1);
  endfunction

  elements_t outside_q, misaligned_q;
  word_t base_q, group_q;
  item_t first_item_q;
  logic fresh_q, reported_q;

  always_ff @(posedge clk_i) begin : split
    fresh_q <= 1'b0;
    if (advance_i) step_o.valid <= 1'b0;
    if (advance_i && valid_i) begin
      automatic word_t bytes = word_t'(memory_op_bytes(access_i.op));
      automatic word_t limit = lds_bytes_i < bytes ? '0 : lds_bytes_i - bytes + 1;
      automatic word_t base = access_i.lds_base;
      automatic logic has_values = is_store(access_i.op) || is_atomic(access_i.op);
      automatic elements_t wanted = '0, outside = '0, misaligned = '0;
      automatic lds_words_t addresses = '0, values = '0;

      for (int s = 0; s < 3; s++) begin
        if (int'(spread) == s) begin
          automatic mask_t items = mask_i >> item_at(s, 0);
          for (int e = 0; e < LdsBanks; e++) begin
            automatic int item = item_at(s, e);
            addresses[e] = address_i[item/Lanes][item%Lanes];
          end
          for (int e = 0; e < LdsBanks; e++) wanted |= elements_t'(1'(items >> (e >> s))) << e;
          if (has_values) begin
            for (int e = 0; e < LdsBanks; e++) begin
              automatic int item = item_at(s, e);
              values[e] = data_i[word_at(s, e)][item/Lanes][item%Lanes];
            end
          end
        end
      end
      if (access_i.last == 2'd2) wanted &= elements_t'({16{4'b0111}} >> word_at(2, 0));

      for (int e = 0; e < LdsBanks; e++) begin
        automatic word_t address = addresses[e] + 4 * word_at(int'(spread), e);
        outside |= elements_t'(address >= limit) << e;
        misaligned |= elements_t'((address & (bytes - 1)) != '0) << e;
        addresses[e] = address + base;
      end

      if (access_i.op == MemAtomicCmpxchg) begin
        automatic lds_words_t compares;
        for (int e = 0; e < LdsBanks; e++)
          compares[e] = data_i[1][item_at(0, e)/Lanes][item_at(0, e)%Lanes];
        compares_o <= compares;
      end
      if (has_values) values_o <= values;
      addresses_o <= addresses;
      elements_o <= wanted & ~outside & ~misaligned;
      step_o <= '{valid: 1'b1, closes: closes, spread: spread, index: index_q, op: access_i.op};
      addressee_o <= '{header: access_i.reply, mask: mask_i};
      index_q <= closes ? '0 : index_q + 1'b1;

      fresh_q <= 1'b1;
      outside_q <= wanted & outside;
      misaligned_q <= wanted & misaligned;
      base_q <= base;
      group_q <= access_i.group;
      first_item_q <= access_i.first_item;
    end
    if (!rst_ni) {fresh_q, step_o.valid, index_q} <= '0;
  end

  always_ff @(posedge clk_i) begin : report
    fault_o.info.kind <= FaultNone;
    if (fresh_q) begin
      automatic logic reported = reported_q && step_o.index != '0;
      automatic elements_t bad = outside_q | misaligned_q;
      reported_q <= reported || bad != '0;
      if (!reported && bad != '0) begin
        automatic lds_bank_t e = lds_bank_t'(lowest(64'(bad)));
        fault_o.address <= addresses_o[e] - base_q;
        fault_o.group <= group_q;
        fault_o.info <= '{
            kind: misaligned_q[e] ? FaultMisaligned : FaultOutOfBounds,
            item: first_item_q + (item_t'({step_o.index, e}) >> step_o.spread),
            pc: addressee_o.header.pc
        };
      end
    end
    if (!rst_ni) fault_o.info.kind <= FaultNone;
  end
endmodule
