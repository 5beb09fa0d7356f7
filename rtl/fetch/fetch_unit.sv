// Brings each wavefront its next bundle.
//
// One hungry wavefront a cycle looks its PC up in the instruction cache, and has the answer two
// cycles later. After a miss it sleeps until the cache has news.
module fetch_unit
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    input  logic         start_i,
    input  word_t        code_address_i,
    input  word_t        code_bundles_i,
    input  logic [6:0]   register_rows_i,
    input  table_write_t table_write_i,
    // From the sequencer
    input  waves_t       hungry_i,           // A wavefront stays hungry until fetched_o names it.
    output wave_t        lookup_wave_o,
    input  pc_t          lookup_pc_i,        // That wavefront's PC, in the same cycle.
    output pick_t        fetched_o,
    output decoded_t     bundle_o,
    output fault_kind_e  fault_o,            // Why fetched_o.wave can get no bundle.
    // To memory
    output logic         request_valid_o,
    input  logic         request_ready_i,
    output word_t        request_address_o,
    input  logic         reply_valid_i,
    input  word_t        reply_address_i,
    input  bundle_t      reply_bundle_i,
    output logic         idle_o
);
  pick_t lookup_q, answer_q;
  logic outside_q, retry_q;
  waves_t asleep_q;

  logic hit, retry, cache_idle;

  always_ff @(posedge clk_i) begin
    automatic waves_t answered = just(answer_q.valid, answer_q.wave);
    automatic waves_t wanting =
        hungry_i & ~asleep_q & ~just(lookup_q.valid, lookup_q.wave) & ~answered;

    lookup_q.valid <= wanting != '0;
    if (wanting != '0) lookup_q.wave <= next_wave(wanting, lookup_q.wave);
    answer_q <= lookup_q;
    outside_q <= word_t'(lookup_pc_i) >= code_bundles_i;  // The cache never fetches those.

    // News that came during the lookup may have been too late for it.
    retry_q <= retry;
    if (retry || retry_q) asleep_q <= '0;
    else if (!hit) asleep_q <= asleep_q | answered;

    if (!rst_ni || start_i) begin
      lookup_q <= '0;
      answer_q <= '0;
      asleep_q <= '0;
    end
  end

  assign lookup_wave_o = lookup_q.wave;
  assign fetched_o = '{valid: answer_q.valid && hit && !bundle_o.illegal, wave: answer_q.wave};
  assign idle_o = cache_idle && !lookup_q.valid && !answer_q.valid;

  always_comb begin
    fault_o = FaultNone;
    if (answer_q.valid && outside_q) fault_o = FaultBadPc;
    if (answer_q.valid && hit && bundle_o.illegal) fault_o = FaultIllegalBundle;
  end

  logic fill;
  pc_t request_pc, fill_pc;
  decoded_t fill_bundle;
  assign request_address_o = code_address_i + word_t'(request_pc) * LineBytes;

  decoder decoder (
      .clk_i,
      .rst_ni,
      .register_rows_i,
      .table_write_i,
      .valid_i        (reply_valid_i),
      .pc_i           (pc_t'((reply_address_i - code_address_i) / LineBytes)),
      .bundle_i       (reply_bundle_i),
      .valid_o        (fill),
      .pc_o           (fill_pc),
      .decoded_o      (fill_bundle)
  );

  instruction_cache cache (
      .clk_i,
      .rst_ni,
      .start_i,
      .code_bundles_i,
      .lookup_i      (lookup_q.valid),
      .lookup_pc_i,
      .hit_o         (hit),
      .bundle_o,
      .retry_o       (retry),
      .request_valid_o,
      .request_ready_i,
      .request_pc_o  (request_pc),
      .fill_i        (fill),
      .fill_pc_i     (fill_pc),
      .fill_bundle_i (fill_bundle),
      .idle_o        (cache_idle)
  );
endmodule
