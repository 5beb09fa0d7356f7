// Counts what one compute unit does, and why it does nothing.
//
// A SIMD's turn decides its next Passes cycles. Either a bundle issues, or they are charged to
// whatever holds up the wavefront that is nearest to issuing. To add a counter, name it in the ISA
// table and give it an amount here.
module unit_counters
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic             clk_i,
    input  logic             clear_i,
    input  logic             running_i,       // The cycle belongs to a launch.
    input  logic [Simds-1:0] turn_i,
    input  wave_sets_t       waves_i,
    input  waves_t           resident_i,
    input  logic             wave_started_i,
    input  logic             issue_i,
    input  mask_t            active_i,
    // verilator lint_off UNUSEDSIGNAL
    input  decoded_t         bundle_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic             lds_served_i,
    input  logic             lds_replayed_i,
    input  logic             line_request_i,
    input  logic             bundle_fetch_i,
    input  logic             l1_hit_i,
    input  logic             l1_miss_i,
    input  counter_e         index_i,
    output count_t           count_o
);
  function automatic counter_e charged_for(wave_state_e state);
    case (state)
      WaveReady: return CountBusyCycles;
      WavePipeline: return CountIdlePipeline;
      WaveBranch: return CountIdleBranch;
      WaveFetch: return CountIdleFetch;
      WaveQueue: return CountIdleQueue;
      WaveLds: return CountIdleLds;
      WaveMemory: return CountIdleMemory;
      WaveBarrier: return CountIdleBarrier;
      default: return CountIdleEmpty;
    endcase
  endfunction

  counter_e [Simds-1:0] charged_q;

  always_ff @(posedge clk_i) begin
    for (int s = 0; s < Simds; s++) begin
      if (turn_i[s]) charged_q[s] <= charged_for(state_of(waves_i, waves_of_simd(s)));
      if (clear_i) charged_q[s] <= CountIdleEmpty;
    end
  end

  // These come late in their cycle, and from afar. The unit stays awake long enough to count them.
  logic lds_served_q, lds_replayed_q, line_request_q, l1_hit_q, l1_miss_q;

  always_ff @(posedge clk_i) begin
    {lds_served_q, lds_replayed_q} <= {lds_served_i, lds_replayed_i};
    {line_request_q, l1_hit_q, l1_miss_q} <= {line_request_i, l1_hit_i, l1_miss_i};
  end

  logic [7:0] amounts[CounterCount];

  always_comb begin
    amounts = '{default: '0};
    for (int s = 0; s < Simds; s++) amounts[charged_q[s]] += 8'(running_i);
    if (issue_i) begin
      amounts[CountBundles] = 8'd1;
      amounts[CountAluOps] = 8'(bundle_i.alu_ops);
      amounts[CountActiveItems] = 8'($countones(active_i));
      amounts[CountLdsOps] = 8'(bundle_i.uses_lds);
      amounts[CountMemoryOps] = 8'(bundle_i.uses_memory);
    end
    amounts[CountWavefronts] = 8'(wave_started_i);
    amounts[CountResidentWaveCycles] = 8'($countones(resident_i));
    amounts[CountLdsCycles] = 8'(lds_served_q);
    amounts[CountLdsConflictCycles] = 8'(lds_replayed_q);
    amounts[CountMemoryRequests] = 8'(line_request_q);
    amounts[CountIcacheMisses] = 8'(bundle_fetch_i);
    amounts[CountL1Hits] = 8'(l1_hit_q);
    amounts[CountL1Misses] = 8'(l1_miss_q);
  end

  counter_bank #(
      .Count(CounterCount)
  ) bank (
      .clk_i,
      .clear_i,
      .amounts_i(amounts),
      .index_i  (index_bits(CounterCount)'(index_i)),
      .count_o
  );
endmodule
