// The counters that belong to no compute unit, and the sum of each counter over the chip.
module chip_counters
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   clear_i,
    input  logic                   running_i,
    input  logic                   group_placed_i,
    input  logic [Cus-1:0]         awake_i,          // A sleeping unit cannot count its own idling.
    input  logic [MemChannels-1:0] l2_hit_i,
    input  logic [MemChannels-1:0] l2_miss_i,
    input  logic [MemChannels-1:0] line_read_i,
    input  logic [MemChannels-1:0] line_written_i,
    output count_t                 cycles_o,
    // From the control port. Combinational.
    input  logic                   inspect_i,
    input  logic [4:0]             index_i,
    input  count_t                 unit_counts_i[Cus],
    output count_t                 total_o,          // Of counter index_i.
    output count_t                 channel_lines_o   // Entry index_i of `channel_lines`.
);
  count_t groups_q, asleep_q, l2_hits_q, l2_misses_q;
  logic [MemChannels-1:0] hit_q, miss_q;  // These come late in their cycle, and from afar.

  always_ff @(posedge clk_i) begin
    {hit_q, miss_q} <= {l2_hit_i, l2_miss_i};
    if (running_i) begin
      cycles_o <= cycles_o + 1'b1;
      groups_q <= groups_q + count_t'(group_placed_i);
      asleep_q <= asleep_q + count_t'($countones(~awake_i) * Simds);
      if (hit_q != '0) l2_hits_q <= l2_hits_q + count_t'($countones(hit_q));
      if (miss_q != '0) l2_misses_q <= l2_misses_q + count_t'($countones(miss_q));
    end
    if (clear_i) begin
      cycles_o <= '0;
      groups_q <= '0;
      asleep_q <= '0;
      l2_hits_q <= '0;
      l2_misses_q <= '0;
    end
  end

  always_comb begin
    total_o = '0;
    if (inspect_i) begin
      case (counter_e'(index_i))
        CountCycles: total_o = cycles_o;
        CountGroups: total_o = groups_q;
        CountIdleEmpty: total_o = asleep_q;
        CountL2Hits: total_o = l2_hits_q;
        CountL2Misses: total_o = l2_misses_q;
        default: ;
      endcase
      for (int cu = 0; cu < Cus; cu++) total_o += unit_counts_i[cu];
    end
  end

  logic [7:0] lines[2*MemChannels];
  count_t line_count;

  for (genvar c = 0; c < MemChannels; c++) begin : g_channel
    assign lines[2*c]   = 8'(line_read_i[c]);
    assign lines[2*c+1] = 8'(line_written_i[c]);
  end

  counter_bank #(
      .Count(2 * MemChannels)
  ) channels (
      .clk_i,
      .clear_i,
      .amounts_i(lines),
      .index_i  (index_bits(2 * MemChannels)'(index_i)),
      .count_o  (line_count)
  );

  assign channel_lines_o = int'(index_i) < 2 * MemChannels ? line_count : '0;
endmodule
