// Decides which wavefront runs when.
//
// A wavefront's state is its membership of a few sets, so "who is ready?" is a few ANDs over all
// wavefronts at once. Its life is a loop:
//
//   hungry -> fetched -> picked -> issued -+-------------------> hungry
//                                          +-> branching ------> hungry, or finished
//
// The SIMDs take their turns in different cycles, so they share one issue port.
module sequencer
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic             clk_i,
    input  logic             rst_ni,
    input  layout_t          layout_i,
    input  logic             abort_i,           // Held until the launch has finished.
    input  logic [Simds-1:0] turn_i,
    // From the dispatcher
    input  logic             group_valid_i,
    output logic             group_ready_o,
    input  group_t           group_i,
    // To the fetch unit
    output waves_t           hungry_o,
    input  wave_t            lookup_wave_i,
    output pc_t              lookup_pc_o,
    input  pick_t            fetched_i,
    input  decoded_t         fetched_bundle_i,
    input  fault_kind_e      fetch_fault_i,
    // To the SIMDs, two cycles after the turn
    output logic             issue_o,
    output context_t         context_o,
    output decoded_t         bundle_o,
    input  outcome_t         outcome_i,
    // From the two request queues and their units: [0] is device memory, [1] the LDS
    input  logic [1:0]       dequeued_i,
    input  pick_t            answered_i[2],
    // To the observers
    output wave_start_t      start_o,
    output word_t            start_group_o,
    output wave_sets_t       waves_o,
    output waves_t           resident_o,
    output fault_t           fault_o,
    input  logic             inspect_i,
    input  wave_t            inspect_wave_i,
    output wave_status_t     status_o,
    output logic             idle_o
);
  waves_t alive_q;  // Resident, with work-items still to run.
  waves_t hungry_q, fetched_q, branching_q;
  logic finished_q, review_q;

  resident_groups_t groups;
  logic [MaxGroups-1:0] running;

  group_table group_table (
      .clk_i,
      .rst_ni,
      .layout_i,
      .group_valid_i,
      .group_ready_o,
      .group_i,
      .resident_i(resident_o),
      .finished_i(finished_q),
      .start_o,
      .groups_o  (groups),
      .running_o (running),
      .idle_o
  );
  assign start_group_o = groups[start_o.slot].place.number;

  // Each SIMD's arbiter. At most one of them picks in a cycle.
  pick_t simd_pick[Simds];
  results_e simd_previous[Simds];
  waves_t simd_cooling[Simds], simd_executing[Simds];
  pick_t pick;
  results_e previous;
  waves_t cooling, executing;

  for (genvar s = 0; s < Simds; s++) begin : g_simd
    issue_arbiter arbiter (
        .clk_i,
        .rst_ni,
        .started_i  ({start_o.valid, start_o.wave}),
        .turn_i     (turn_i[s]),
        .ready_i    (waves_o.ready & waves_of_simd(s)),
        .pick_o     (simd_pick[s]),
        .previous_o (simd_previous[s]),
        .cooling_o  (simd_cooling[s]),
        .executing_o(simd_executing[s])
    );
  end

  always_comb begin
    {pick, previous} = {simd_pick[0], simd_previous[0]};
    {cooling, executing} = '0;
    for (int s = 0; s < Simds; s++) begin
      if (simd_pick[s].valid) {pick, previous} = {simd_pick[s], simd_previous[s]};
      cooling |= simd_cooling[s];
      executing |= simd_executing[s];
    end
  end

  // What each queue holds against the wavefronts' next bundles.
  typedef logic [$clog2(QueueDepth):0] room_t;
  waves_t blocked[2], owed[2], queue_full[2];

  for (genvar q = 0; q < 2; q++) begin : g_queue
    waves_t wanted_q;
    room_t  room_q;

    always_ff @(posedge clk_i) begin
      if (fetched_i.valid)
        wanted_q[fetched_i.wave] <=
            q == 0 ? fetched_bundle_i.uses_memory : fetched_bundle_i.uses_lds;
      room_q <= room_q + room_t'(dequeued_i[q]) - room_t'(pick.valid && wanted_q[pick.wave]);
      if (!rst_ni) room_q <= room_t'(QueueDepth);
    end

    // Another SIMD's pick may be about to take the last place.
    assign queue_full[q] = int'(room_q) <= int'(Simds == Passes) ? wanted_q : '0;

    scoreboard scoreboard (
        .clk_i,
        .rst_ni,
        .asked_i   ({issue_o && bundle_o.has_reply && wanted_q[context_o.wave], context_o.wave}),
        .answered_i(answered_i[q]),
        .fetched_i,
        .wait_i    (q == 0 ? fetched_bundle_i.bundle.memory_wait
                           : fetched_bundle_i.bundle.lds_wait),
        .blocked_o (blocked[q]),
        .owed_o    (owed[q])
    );
  end

  slot_t slot;
  logic whole, faulted;
  wave_status_t status;

  // A fetch fault borrows the port for diagnosis, a cycle later.
  fault_kind_e fetch_fault_q;
  wave_t culprit_q;
  assign faulted = fetch_fault_q != FaultNone && !abort_i;

  always_ff @(posedge clk_i) begin
    fetch_fault_q <= rst_ni ? fetch_fault_i : FaultNone;
    culprit_q <= fetched_i.wave;
  end

  wave_table wave_table (
      .clk_i,
      .rst_ni,
      .start_i       (start_o),
      .groups_i      (groups),
      .lookup_wave_i,
      .lookup_pc_o,
      .fetched_i,
      .fetched_bundle_i,
      .pick_i        (pick),
      .previous_i    (previous),
      .issue_o,
      .context_o,
      .bundle_o,
      .slot_o        (slot),
      .whole_o       (whole),
      .outcome_i,
      .inspect_i     (inspect_i || faulted),
      .inspect_wave_i(faulted ? culprit_q : inspect_wave_i),
      .status_o      (status)
  );

  waves_t at_barrier;
  fault_t barrier_fault;

  barrier_unit barrier_unit (
      .clk_i,
      .rst_ni,
      .groups_i    (groups),
      .running_i   (running),
      .alive_i     (alive_q),
      .review_i    (review_q),
      .arrival_i   ({issue_o && bundle_o.bundle.control.op == CtlBarrier, context_o.wave}),
      .slot_i      (slot),
      .pc_i        (context_o.pc),
      .first_item_i(context_o.first_item),
      .whole_i     (whole),
      .abort_i,
      .waiting_o   (at_barrier),
      .fault_o     (barrier_fault)
  );

  always_ff @(posedge clk_i) begin : life_cycle
    automatic waves_t started = just(start_o.valid, start_o.wave);
    automatic waves_t fetched = just(fetched_i.valid, fetched_i.wave);
    automatic waves_t issued = just(issue_o, context_o.wave);
    automatic waves_t to_resolve = context_o.resolve ? issued : '0;
    automatic waves_t resolved = just(outcome_i.valid, outcome_i.wave);
    automatic waves_t ended = outcome_i.active == '0 ? resolved : '0;
    // A wavefront keeps its registers until nothing more can be written to them.
    automatic waves_t finished = resident_o & ~alive_q & ~executing & ~owed[0] & ~owed[1];

    resident_o <= resident_o & ~finished | started;
    alive_q <= alive_q & ~ended | started;
    hungry_q <= hungry_q & ~fetched | started | issued & ~to_resolve | resolved & ~ended;
    fetched_q <= fetched_q & ~just(pick.valid, pick.wave) | fetched;
    branching_q <= branching_q & ~resolved | to_resolve;
    finished_q <= finished != '0;
    review_q <= ended != '0 || start_o.valid;

    if (!rst_ni || abort_i) {alive_q, hungry_q, fetched_q, branching_q} <= '0;
    if (!rst_ni) resident_o <= '0;
  end

  assign hungry_o = hungry_q;

  always_comb begin : sort_by_state
    waves_t rest;
    waves_o.barrier = at_barrier;
    rest = resident_o & ~waves_o.barrier;
    waves_o.memory = rest & (fetched_q & blocked[0] | ~alive_q & owed[0]);
    rest &= ~waves_o.memory;
    waves_o.lds = rest & (fetched_q & blocked[1] | ~alive_q & owed[1]);
    rest &= ~waves_o.lds;
    waves_o.branch = rest & branching_q;
    rest &= ~waves_o.branch;
    waves_o.pipeline = rest & (cooling | ~(fetched_q | hungry_q));
    rest &= ~waves_o.pipeline;
    waves_o.fetch = rest & hungry_q;
    rest &= ~waves_o.fetch;
    waves_o.queue_room = rest & (queue_full[0] | queue_full[1]);
    waves_o.ready = rest & ~waves_o.queue_room;
  end

  always_comb begin
    status_o = status;
    if (inspect_i) status_o.state = state_of(waves_o, just(1'b1, inspect_wave_i));
  end

  always_ff @(posedge clk_i) begin : report
    fault_o.info.kind <= FaultNone;
    if (barrier_fault.info.kind != FaultNone) fault_o <= barrier_fault;
    if (faulted) begin
      fault_o <= fault_at(
          fetch_fault_q, status.pc, status.group,
          status.first_item + item_t'(lowest(64'(status.active)))
      );
    end
    if (!rst_ni) fault_o.info.kind <= FaultNone;
  end
endmodule
