// One compute unit: a sequencer that feeds its SIMDs, and the two kinds of memory that they share.
//
//   fetch_unit -> sequencer -> simd -+-> request_queue -> memory_client -+-> back to the simd
//                                    +-> request_queue -> lds -----------+
//
// The clock may stop while idle_o is set, except during a reset, a start or a write to a table.
module compute_unit
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic                 clk_i,
    input  logic                 rst_ni,
    input  logic [7:0]           index_i,
    // From the control unit
    input  launch_t              launch_i,
    input  table_write_t         table_write_i,
    input  logic                 start_i,
    input  logic                 running_i,
    input  logic                 abort_i,
    input  count_t               cycle_i,
    output logic                 idle_o,
    output fault_t               fault_o,           // For one cycle, after one with fault_ready_i.
    input  logic                 fault_ready_i,
    input  logic                 inspect_i,         // These are combinational.
    input  wave_t                inspect_wave_i,
    output wave_status_t         wave_status_o,
    input  counter_e             counter_index_i,
    output count_t               counter_o,
    // From the dispatcher
    input  id_write_t            id_write_i,
    input  vector_t              id_lanes_i,
    input  layout_t              layout_i,
    input  logic                 group_valid_i,
    output logic                 group_ready_o,
    input  group_t               group_i,
    // To the memory system
    output logic                 link_valid_o,
    input  logic                 link_ready_i,
    output memory_pkg::message_t link_message_o,
    output memory_pkg::payload_t link_payload_o,
    input  logic                 response_valid_i,
    input  memory_pkg::message_t response_i,
    input  memory_pkg::line_t    response_line_i
);
  localparam int Memory = 0, Lds = 1;  // The two queues.

  // Every launch starts from the same state, so that its timing depends on nothing before it.
  logic fresh_n;
  assign fresh_n = rst_ni && !start_i;

  // The SIMDs are evenly out of step. A SIMD's phase is the pass in its stage 0.
  pass_t phase_q;
  pass_t phases[Simds];
  logic [Simds-1:0] turns;

  always_ff @(posedge clk_i) phase_q <= fresh_n ? phase_q + 1'b1 : '0;

  for (genvar s = 0; s < Simds; s++) begin : g_phase
    assign phases[s] = phase_q - pass_t'(s * Passes / Simds);
    assign turns[s]  = phases[s] == pass_t'(-IssueStages);
  end

  waves_t hungry, resident;
  wave_t lookup_wave;
  pc_t lookup_pc;
  pick_t fetched;
  decoded_t fetched_bundle;
  fault_kind_e fetch_fault;
  logic fetch_valid, fetch_ready, line_valid;
  word_t fetch_address, line_address;
  memory_pkg::line_t code_line;
  logic fetch_idle, sequencer_idle, lds_idle, memory_idle;
  logic [1:0] queue_idle;

  fetch_unit fetch (
      .clk_i,
      .rst_ni,
      .start_i,
      .code_address_i   (launch_i.code_address),
      .code_bundles_i   (launch_i.code_bundles),
      .register_rows_i  (launch_i.register_rows[6:0]),
      .table_write_i,
      .hungry_i         (hungry),
      .lookup_wave_o    (lookup_wave),
      .lookup_pc_i      (lookup_pc),
      .fetched_o        (fetched),
      .bundle_o         (fetched_bundle),
      .fault_o          (fetch_fault),
      .request_valid_o  (fetch_valid),
      .request_ready_i  (fetch_ready),
      .request_address_o(fetch_address),
      .reply_valid_i    (line_valid),
      .reply_address_i  (line_address),
      .reply_bundle_i   (code_line),
      .idle_o           (fetch_idle)
  );

  logic issue;
  context_t issue_context;
  decoded_t issue_bundle;
  outcome_t outcome, outcomes[Simds];
  wave_start_t start;
  word_t start_group;
  wave_sets_t waves;
  fault_t faults[3];
  logic [1:0] request_valid, request_ready, reply_valid, reply_ready, replies_taken[Simds];
  reply_t replies[2];
  mask_t reply_masks[2];
  pick_t answered[2];

  always_comb begin
    outcome = outcomes[0];
    for (int from = 1; from < Simds; from++) if (outcomes[from].valid) outcome = outcomes[from];
  end

  always_comb begin
    reply_ready = '0;
    for (int from = 0; from < Simds; from++) reply_ready |= replies_taken[from];
    for (int q = 0; q < 2; q++) answered[q] = '{valid: reply_ready[q], wave: replies[q].wave};
  end

  sequencer sequencer (
      .clk_i,
      .rst_ni          (fresh_n),
      .layout_i,
      .abort_i,
      .turn_i          (turns),
      .group_valid_i,
      .group_ready_o,
      .group_i,
      .hungry_o        (hungry),
      .lookup_wave_i   (lookup_wave),
      .lookup_pc_o     (lookup_pc),
      .fetched_i       (fetched),
      .fetched_bundle_i(fetched_bundle),
      .fetch_fault_i   (fetch_fault),
      .issue_o         (issue),
      .context_o       (issue_context),
      .bundle_o        (issue_bundle),
      .outcome_i       (outcome),
      .dequeued_i      (request_valid & request_ready),
      .answered_i      (answered),
      .start_o         (start),
      .start_group_o   (start_group),
      .waves_o         (waves),
      .resident_o      (resident),
      .fault_o         (faults[0]),
      .inspect_i,
      .inspect_wave_i,
      .status_o        (wave_status_o),
      .idle_o          (sequencer_idle)
  );

  token_t [Simds-1:0] request_tokens;
  request_t [Simds-1:0] requests;
  vector_t [Simds-1:0] request_addresses;
  quad_t [Simds-1:0] request_data;
  registers_t memory_reply_data, lds_reply_data;

  for (genvar s = 0; s < Simds; s++) begin : g_simd
    logic [1:0] replying;
    for (genvar q = 0; q < 2; q++) begin : g_reply
      assign replying[q] = reply_valid[q] && int'(replies[q].wave) % Simds == s;
    end

    simd simd (
        .clk_i,
        .rst_ni         (fresh_n),
        .phase_i        (phases[s]),
        .id_write_i,
        .id_lanes_i,
        .issue_i        (issue && int'(issue_context.wave) % Simds == s),
        .context_i      (issue_context),
        .bundle_i       (issue_bundle),
        .outcome_o      (outcomes[s]),
        .request_token_o(request_tokens[s]),
        .request_o      (requests[s]),
        .address_o      (request_addresses[s]),
        .data_o         (request_data[s]),
        .reply_valid_i  (replying),
        .reply_taken_o  (replies_taken[s]),
        .reply_headers_i(replies),
        .reply_masks_i  (reply_masks),
        .memory_data_i  (memory_reply_data),
        .lds_data_i     (lds_reply_data),
        .cu_i           (index_i),
        .simd_i         (2'(s)),
        .cycle_i,
        .start_i        (start),
        .start_group_i  (start_group),
        .waves_i        (waves)
    );
  end

  for (genvar q = 0; q < 2; q++) begin : g_queue
    access_t access;
    mask_t   mask;
    register_t address;
    registers_t data;

    request_queue #(
        .ForLds(q == Lds)
    ) queue (
        .clk_i,
        .rst_ni,
        .tokens_i   (request_tokens),
        .requests_i (requests),
        .addresses_i(request_addresses),
        .data_i     (request_data),
        .valid_o    (request_valid[q]),
        .ready_i    (request_ready[q]),
        .access_o   (access),
        .mask_o     (mask),
        .address_o  (address),
        .data_o     (data),
        .idle_o     (queue_idle[q])
    );
  end

  logic lds_served, lds_replayed, line_request, l1_hit, l1_miss;

  logic lds_clk;

  clock_gate #(
      .Bypass(LdsBanks < 16)
  ) lds_gate (
      .clk_i,
      .enable_i(request_valid[Lds] || !lds_idle || !rst_ni),
      .clk_o   (lds_clk)
  );

  lds lds (
      .clk_i          (lds_clk),
      .rst_ni,
      .lds_bytes_i    (launch_i.lds_bytes),
      .request_valid_i(request_valid[Lds]),
      .request_ready_o(request_ready[Lds]),
      .request_i      (g_queue[Lds].access),
      .mask_i         (g_queue[Lds].mask),
      .address_i      (g_queue[Lds].address),
      .data_i         (g_queue[Lds].data),
      .reply_valid_o  (reply_valid[Lds]),
      .reply_ready_i  (reply_ready[Lds]),
      .reply_o        (replies[Lds]),
      .reply_mask_o   (reply_masks[Lds]),
      .reply_data_o   (lds_reply_data),
      .fault_o        (faults[1]),
      .served_o       (lds_served),
      .replayed_o     (lds_replayed),
      .idle_o         (lds_idle)
  );

  memory_client client (
      .clk_i,
      .rst_ni,
      .cu_index_i       (word_t'(index_i)),
      .launch_i,
      .start_i,
      .table_write_i,
      .idle_o           (memory_idle),
      .fault_o          (faults[2]),
      .request_valid_i  (request_valid[Memory]),
      .request_ready_o  (request_ready[Memory]),
      .request_i        (g_queue[Memory].access),
      .mask_i           (g_queue[Memory].mask),
      .address_i        (g_queue[Memory].address),
      .data_i           (g_queue[Memory].data),
      .reply_valid_o    (reply_valid[Memory]),
      .reply_ready_i    (reply_ready[Memory]),
      .reply_o          (replies[Memory]),
      .reply_mask_o     (reply_masks[Memory]),
      .reply_data_o     (memory_reply_data),
      .fetch_valid_i    (fetch_valid),
      .fetch_ready_o    (fetch_ready),
      .fetch_address_i  (fetch_address),
      .fetched_valid_o  (line_valid),
      .fetched_address_o(line_address),
      .fetched_line_o   (code_line),
      .line_request_o   (line_request),
      .l1_hit_o         (l1_hit),
      .l1_miss_o        (l1_miss),
      .link_valid_o,
      .link_ready_i,
      .link_message_o,
      .link_payload_o,
      .response_valid_i,
      .response_i,
      .response_line_i
  );

  unit_counters counters (
      .clk_i,
      .clear_i       (!fresh_n),
      .running_i,
      .turn_i        (turns),
      .waves_i       (waves),
      .resident_i    (resident),
      .wave_started_i(start.valid),
      .issue_i       (issue),
      .active_i      (issue_context.active),
      .bundle_i      (issue_bundle),
      .lds_served_i  (lds_served),
      .lds_replayed_i(lds_replayed),
      .line_request_i(line_request),
      .bundle_fetch_i(line_valid),
      .l1_hit_i      (l1_hit),
      .l1_miss_i     (l1_miss),
      .index_i       (counter_index_i),
      .count_o       (counter_o)
  );

  // The unit weeds out its repeated faults itself, so the rest can wait for the chip's log.
  logic [2:0] faults_waiting;
  logic [4:0] faults_logged, faults_sent_q;
  logic unused_fatal;
  fault_t unsent_fault;

  fault_log #(
      .Sources(3)
  ) fault_log (
      .clk_i,
      .clear_i  (!fresh_n),
      .faults_i (faults),
      .waiting_o(faults_waiting),
      .fatal_o  (unused_fatal),
      .count_o  (faults_logged),
      .index_i  (faults_sent_q[3:0]),
      .entry_o  (unsent_fault)
  );

  always_ff @(posedge clk_i) begin
    fault_o.info.kind <= FaultNone;
    if (faults_sent_q != faults_logged && fault_ready_i && fault_o.info.kind == FaultNone) begin
      fault_o <= unsent_fault;
      faults_sent_q <= faults_sent_q + 1'b1;
    end
    if (!fresh_n) {fault_o.info.kind, faults_sent_q} <= '0;
  end

  // Idle only after a few quiet cycles, which let the last writes and faults run out.
  logic [3:0] quiet_q;
  assign idle_o = quiet_q == '1;

  always_ff @(posedge clk_i) begin
    quiet_q <= {
      quiet_q[2:0],
      fetch_idle && sequencer_idle && queue_idle == '1 && lds_idle && memory_idle
          && faults_waiting == '0 && faults_sent_q == faults_logged
    };
    if (start_i || group_valid_i) quiet_q <= '0;
    if (!rst_ni) quiet_q <= '1;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && !$past(rst_ni)) idle_after_reset : assert (idle_o);
  end
endmodule
