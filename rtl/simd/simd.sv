// One SIMD: Lanes x Slots ALUs with their registers. See unit_pkg for the stages.
//
// Nothing here ever stalls. The sequencer issues a bundle only when it can run to its end, so each
// pass simply moves one stage a cycle, and a stage keeps its bundle until the next one arrives.
module simd
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    input  pass_t       phase_i,             // The pass in stage 0.
    // From the dispatcher
    input  id_write_t   id_write_i,
    input  vector_t     id_lanes_i,
    // From the sequencer, in the cycle before pass 0 is in stage 0
    input  logic        issue_i,
    input  context_t    context_i,
    input  decoded_t    bundle_i,
    output outcome_t    outcome_o,
    // To the request queues: a pass of a memory operation
    output token_t      request_token_o,
    output request_t    request_o,
    output vector_t     address_o,
    output quad_t       data_o,
    // From device memory [0] and the LDS [1]
    input  logic [1:0]  reply_valid_i,
    output logic [1:0]  reply_taken_o,
    input  reply_t      reply_headers_i[2],
    input  mask_t       reply_masks_i[2],
    input  registers_t  memory_data_i,
    input  registers_t  lds_data_i,
    // Only for the trace port
    input  logic [7:0]  cu_i,
    input  logic [1:0]  simd_i,
    input  count_t      cycle_i,
    input  wave_start_t start_i,
    input  word_t       start_group_i,
    input  wave_sets_t  waves_i
);
  localparam int LastStage = ResultStage + WritePorts;

  logic [LastStage:0] valid_q, first_q;  // Which stages hold a pass, and which a bundle's first.
  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[LastStage-1:0], phase_i == '1 ? issue_i : valid_q[0]};
    first_q <= {first_q[LastStage-1:0], issue_i};
    if (!rst_ni) {valid_q, first_q} <= '0;
  end

  // Each stage uses only some fields, and synthesis keeps only those. Nothing looks at a bundle
  // while it is inside the ALUs, so there it moves as seldom as it can: once in each turn.
  // verilator lint_off UNUSEDSIGNAL
  for (genvar s = 0; s <= LastStage; s++) begin : g_stage
    localparam bit InsideAlus = s > ExecuteStage && s <= ResultStage;
    localparam int From = InsideAlus ? s - (s - ExecuteStage - 1) % Passes - 1 : s - 1;

    token_t   token;
    context_t context_q;
    decoded_t bundle_q;
    assign token = '{valid: valid_q[s], pass: phase_i - pass_t'(s)};

    if (s == 0) begin : g_issue
      always_ff @(posedge clk_i) if (issue_i) context_q <= context_i;
      always_ff @(posedge clk_i) if (issue_i) bundle_q <= bundle_i;
    end else begin : g_follow
      always_ff @(posedge clk_i) begin
        if (first_q[s-1]) begin
          context_q <= g_stage[From].context_q;
          bundle_q  <= g_stage[From].bundle_q;
        end
      end
    end
  end
  // verilator lint_on UNUSEDSIGNAL

  // Read and write
  read_turns_t reads;
  write_turns_t writes;
  waiting_t early, unwritten;
  bank_columns_t latest;
  bank_ports_t ports;
  slot_vectors_t results;
  quad_t reply_data;
  token_t reply_token;
  reply_t reply_header;
  lane_mask_t reply_lanes;

  for (genvar p = 0; p < ReadPorts; p++) begin : g_read
    assign reads[p] =
        turn_of(valid_q[p], g_stage[p].bundle_q.reads[p], g_stage[p].context_q.base_row);
  end

  for (genvar p = 0; p < WritePorts; p++) begin : g_write
    localparam int Stage = ResultStage + 1 + p;
    assign writes[p] = {
      lanes_of(g_stage[Stage].context_q.active, g_stage[Stage].token.pass),
      turn_of(valid_q[Stage], g_stage[Stage].bundle_q.writes[p], g_stage[Stage].context_q.base_row)
    };
  end

  assign writes[WritePorts] = '{
          lanes: reply_lanes,
          rows: reply_header.rows,
          banks: reply_token.valid ? reply_header.writes : '0
      };

  register_file registers (
      .clk_i,
      .phase_i,
      .reads_i    (reads),
      .early_o    (early),
      .latest_o   (latest),
      .writes_i   (writes),
      .unwritten_i(unwritten),
      .reply_i    (reply_data)
  );

  forwarding forwarding (
      .clk_i,
      .finishing_i  (first_q[ResultStage-1]),
      .next_writes_i(g_stage[ResultStage-1].bundle_q.writes),
      .result_i     (g_stage[ResultStage].token),
      .writes_i     (g_stage[ResultStage].bundle_q.writes),
      .write_slots_i(g_stage[ResultStage].bundle_q.write_slots),
      .results_i    (results),
      .unwritten_o  (unwritten),
      .plan_i       (first_q[GatherStage-1]),
      .reads_i      (g_stage[GatherStage-1].bundle_q.reads),
      .previous_i   (g_stage[GatherStage-1].context_q.previous),
      .gather_i     (g_stage[GatherStage].token),
      .early_i      (early),
      .latest_i     (latest),
      .ports_o      (ports)
  );

  // Select
  word_t [Operands-1:0] scalars;
  vector_t ids, condition;

  scalar_sources scalar_sources (
      .clk_i,
      .token_i    (g_stage[GatherStage-2].token),
      .context_i  (g_stage[GatherStage-2].context_q),
      .bundle_i   (g_stage[GatherStage-2].bundle_q),
      .gathering_i(first_q[GatherStage]),
      .scalars_o  (scalars)
  );

  local_ids local_ids (
      .clk_i,
      .rst_ni,
      .write_i     (id_write_i),
      .lanes_i     (id_lanes_i),
      .token_i     (g_stage[SelectStage-2].token),
      .wanted_i    (g_stage[SelectStage-2].bundle_q.uses_ids),
      .first_item_i(g_stage[SelectStage-2].context_q.first_item),
      .ids_o       (ids)
  );

  logic [Operands-1:0] selecting;
  assign selecting = valid_q[SelectStage] ? g_stage[SelectStage].bundle_q.used : '0;

  // verilator lint_off UNUSEDSIGNAL
  bundle_t selected;
  // verilator lint_on UNUSEDSIGNAL
  assign selected = g_stage[SelectStage].bundle_q.bundle;

  for (genvar i = 0; i < FirstData; i++) begin : g_source
    vector_t operand;

    operand_mux mux (
        .clk_i,
        .select_i   (selecting[i]),
        .sources_i  (selected.alu[i/3].sources[i%3]),
        .negate_i   (selected.alu[i/3].negate[i%3]),
        .ports_i    (ports),
        .scalars_i  (scalars[i]),
        .local_ids_i(ids),
        .operands_o (operand)
    );
  end

  operand_mux #(
      .Count(MaxWidth)
  ) data_mux (
      .clk_i,
      .select_i   (selecting[FirstData+:MaxWidth]),
      .sources_i  (selected.memory.data),
      .negate_i   (1'b0),
      .ports_i    (ports),
      .scalars_i  (scalars[FirstData+:MaxWidth]),
      .local_ids_i(ids),
      .operands_o (data_o)
  );

  operand_mux address_mux (
      .clk_i,
      .select_i   (selecting[AddressSource]),
      .sources_i  (selected.memory.address),
      .negate_i   (1'b0),
      .ports_i    (ports),
      .scalars_i  (scalars[AddressSource]),
      .local_ids_i(ids),
      .operands_o (address_o)
  );

  operand_mux condition_mux (
      .clk_i,
      .select_i   (selecting[ConditionSource]),
      .sources_i  (selected.control.condition),
      .negate_i   (1'b0),
      .ports_i    (ports),
      .scalars_i  (scalars[ConditionSource]),
      .local_ids_i(ids),
      .operands_o (condition)
  );

  // Execute
  for (genvar s = 0; s < Slots; s++) begin : g_slot
    alu_op_e op;
    always_ff @(posedge clk_i) op <= rst_ni && valid_q[SelectStage] ? selected.alu[s].op : AluNop;

    alu_slot #(
        .Transcendental(s == Slots - 1)
    ) alu (
        .clk_i,
        .rst_ni,
        .op_i    (op),
        .a_i     (g_source[3*s].operand),
        .b_i     (g_source[3*s+1].operand),
        .c_i     (g_source[3*s+2].operand),
        .result_o(results[s])
    );
  end

  lane_mask_t taken;

  branch_unit branch_unit (
      .clk_i,
      .rst_ni,
      .read_i        (g_stage[GatherStage].token),
      .read_context_i(g_stage[GatherStage].context_q),
      .execute_i     (g_stage[ExecuteStage].token),
      .context_i     (g_stage[ExecuteStage].context_q),
      .op_i          (g_stage[ExecuteStage].bundle_q.bundle.control.op),
      .target_i      (g_stage[ExecuteStage].bundle_q.bundle.control.target),
      .condition_i   (condition),
      .taken_o       (taken),
      .outcome_o
  );

  request_builder request_builder (
      .clk_i,
      .rst_ni,
      .select_i (g_stage[SelectStage].token),
      .context_i(g_stage[SelectStage].context_q),
      .bundle_i (g_stage[SelectStage].bundle_q),
      .token_o  (request_token_o),
      .request_o
  );

  reply_port reply_port (
      .clk_i,
      .rst_ni,
      .phase_i,
      .valid_i  (reply_valid_i),
      .taken_o  (reply_taken_o),
      .headers_i(reply_headers_i),
      .masks_i  (reply_masks_i),
      .memory_data_i,
      .lds_data_i,
      .token_o  (reply_token),
      .header_o (reply_header),
      .lanes_o  (reply_lanes),
      .data_o   (reply_data)
  );

  trace_port trace (
      .clk_i,
      .rst_ni,
      .cu_i,
      .simd_i,
      .cycle_i,
      .start_i,
      .start_group_i,
      .waves_i,
      .issue_i          (g_stage[0].token),
      .issue_context_i  (g_stage[0].context_q),
      .execute_i        (g_stage[ExecuteStage].token),
      .execute_context_i(g_stage[ExecuteStage].context_q),
      .execute_bundle_i (g_stage[ExecuteStage].bundle_q),
      .address_i        (address_o),
      .data_i           (data_o),
      .taken_i          (taken),
      .result_i         (g_stage[ResultStage].token),
      .result_context_i (g_stage[ResultStage].context_q),
      .result_bundle_i  (g_stage[ResultStage].bundle_q),
      .results_i        (results),
      .reply_i          (reply_token),
      .reply_header_i   (reply_header),
      .reply_lanes_i    (reply_lanes),
      .reply_data_i     (reply_data)
  );

  always_ff @(posedge clk_i) begin
    if (rst_ni && issue_i) issued_in_turn : assert (phase_i == '1);
  end
endmodule
