// Watches the trace port of one SIMD, and reports what it sees to monitor.cpp.
//
// Compiling this file binds a monitor into every trace port of the design. It drives nothing, and
// until it is asked for some detail it calls nothing.
// verilator lint_off UNUSEDSIGNAL
module quintet_monitor
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    // verilator tracing_off
    input logic          clk_i,
    input logic          rst_ni,
    input logic [7:0]    cu_i,
    input logic [1:0]    simd_i,
    input count_t        cycle_i,
    input wave_start_t   start_i,
    input word_t         start_group_i,
    input wave_sets_t    waves_i,
    input token_t        issue_i,
    input context_t      issue_context_i,
    input token_t        execute_i,
    input context_t      execute_context_i,
    input decoded_t      execute_bundle_i,
    input vector_t       address_i,
    input quad_t         data_i,
    input lane_mask_t    taken_i,
    input token_t        result_i,
    input context_t      result_context_i,
    input decoded_t      result_bundle_i,
    input slot_vectors_t results_i,
    input token_t        reply_i,
    input reply_t        reply_header_i,
    input lane_mask_t    reply_lanes_i,
    input quad_t         reply_data_i
);
  // verilator lint_on UNUSEDSIGNAL
  // As Detail and Role in monitor.hpp.
  localparam int Issues = 1, Addresses = 2, Everything = 3;
  localparam int RoleAddress = 0, RoleValue = 1, RoleResult = 5, RoleReply = 10;

  import "DPI-C" context function chandle quintet_monitor_new();
  import "DPI-C" function void quintet_monitor_start(
      chandle self, int simd, longint cycle, int wave, int group, int first_item, longint items);
  import "DPI-C" function void quintet_monitor_issue(
      chandle self, int simd, longint cycle, int wave, int pc, longint active);
  import "DPI-C" function void quintet_monitor_vector(
      chandle self, int simd, longint cycle, int role, int pass, bit [32*Lanes-1:0] lanes);
  import "DPI-C" function void quintet_monitor_branch(
      chandle self, int simd, longint cycle, longint taken);
  import "DPI-C" function void quintet_monitor_retire(
      chandle self, int simd, longint cycle, longint now);
  import "DPI-C" function void quintet_monitor_reply(
      chandle self, int simd, longint cycle, int wave, int pc, int pass, longint lanes);
  import "DPI-C" function void quintet_monitor_state(
      chandle self, int simd, longint cycle, int wave, int state);
  export "DPI-C" function quintet_monitor_configure;

  chandle self;
  int detail = 0, first_bundle = 0;
  int configurations = 0, configurations_q = 0;
  wave_sets_t waves_q;

  initial self = quintet_monitor_new();

  function automatic void quintet_monitor_configure(int new_detail, int new_first_bundle);
    detail = new_detail;
    first_bundle = new_first_bundle;
    configurations++;
  endfunction

  function automatic int simd();
    return int'({cu_i, simd_i});
  endfunction

  function automatic waves_t own_waves();
    return waves_of_simd(0) << simd_i;
  endfunction

  function automatic longint issue_cycle(int pass, int stage);
    return longint'(cycle_i) - longint'(stage) - longint'(pass);
  endfunction

  function automatic void report_start();
    quintet_monitor_start(self, simd(), longint'(cycle_i), int'(start_i.wave), start_group_i,
                          int'(start_i.first_item), longint'(start_i.items));
  endfunction

  function automatic void report_issue();
    quintet_monitor_issue(self, simd(), longint'(cycle_i), int'(issue_context_i.wave),
                          int'(issue_context_i.pc), longint'(issue_context_i.active));
  endfunction

  function automatic void report_addresses();
    vector_t addresses;
    if (memory_op_bytes(execute_bundle_i.bundle.memory.op) == 0) return;
    for (int l = 0; l < Lanes; l++) addresses[l] = address_i[l] + execute_bundle_i.displacement;
    quintet_monitor_vector(self, simd(), issue_cycle(int'(execute_i.pass), ExecuteStage),
                           RoleAddress, int'(execute_i.pass), addresses);
  endfunction

  function automatic void report_operands();
    longint issued = issue_cycle(int'(execute_i.pass), ExecuteStage);
    int role = RoleValue;
    for (int i = 0; i < MaxWidth; i++) begin
      if (execute_bundle_i.stored[i]) begin
        quintet_monitor_vector(self, simd(), issued, role, int'(execute_i.pass), data_i[i]);
        role++;
      end
    end
    if (execute_bundle_i.bundle.control.op inside {CtlJump, CtlBranchNz, CtlBranchZ})
      quintet_monitor_branch(self, simd(), issued, longint'(taken_i) << execute_i.pass * Lanes);
  endfunction

  function automatic void report_results();
    longint issued = issue_cycle(int'(result_i.pass), ResultStage);
    for (int s = 0; s < Slots; s++) begin
      if (result_bundle_i.bundle.alu[s].op != AluNop)
        quintet_monitor_vector(self, simd(), issued, RoleResult + s, int'(result_i.pass),
                               results_i[s]);
    end
    if (is_last(result_i)) quintet_monitor_retire(self, simd(), issued, longint'(cycle_i));
  endfunction

  function automatic void report_reply();
    for (int b = 0; b < Banks; b++) begin
      if (reply_header_i.writes[b])
        quintet_monitor_vector(self, simd(), longint'(cycle_i),
                               RoleReply + int'(reply_header_i.bank_words[b]), int'(reply_i.pass),
                               reply_data_i[b]);
    end
    quintet_monitor_reply(self, simd(), longint'(cycle_i), int'(reply_header_i.wave),
                          int'(reply_header_i.pc), int'(reply_i.pass), longint'(reply_lanes_i));
  endfunction

  // A new listener hears the state of every wavefront; from then on, only the changes.
  function automatic void report_states();
    waves_t [WaveStateCount-2:0] moved =
        configurations == configurations_q ? waves_i ^ waves_q : waves_i;
    waves_t untold = '0;
    for (int i = 0; i < WaveStateCount - 1; i++) untold |= moved[i];
    for (untold = untold & own_waves(); untold != '0; untold &= untold - 1'b1) begin
      waves_t first = untold & -untold;
      quintet_monitor_state(self, simd(), longint'(cycle_i), int'(first_wave(first)),
                            int'(state_of(waves_i, first)));
    end
  endfunction

  // In the order of a wavefront's life, but with a slot's old wavefront ahead of its new one.
  always_ff @(posedge clk_i) begin : report
    if (detail >= Issues && rst_ni) begin
      if (is_first(issue_i)) report_issue();
      if (detail >= Addresses && execute_i.valid) report_addresses();
      if (detail >= Everything) begin
        if (execute_i.valid) report_operands();
        if (result_i.valid) report_results();
        if (reply_i.valid) report_reply();
        report_states();
        waves_q <= waves_i;
        configurations_q <= configurations;
      end
      if ((just(start_i.valid, start_i.wave) & own_waves()) != '0) report_start();
    end
  end

  // What only the waveform view shows. A bundle's number is the key to its text, and 0 is none.
  // verilator tracing_on
  // verilator lint_off UNUSEDSIGNAL
  word_t issuing, executing, writing;
  wave_state_e stall, wavefront[MaxWaves/Simds];
  // verilator lint_on UNUSEDSIGNAL

  always_comb begin : show
    {issuing, executing, writing} = '0;
    stall = WaveEmpty;
    if (first_bundle != 0) begin
      if (issue_i.valid) issuing = first_bundle + int'(issue_context_i.pc);
      if (execute_i.valid) executing = first_bundle + int'(execute_context_i.pc);
      if (result_i.valid) writing = first_bundle + int'(result_context_i.pc);
      stall = issue_i.valid ? WaveReady : state_of(waves_i, own_waves());
    end
  end

  // A register has no type. Moves may carry either, and a small integer is no likely float.
  function automatic real number_of(alu_op_e op, word_t word);
    logic is_float = alu_op_unit(op) inside {UnitFma, UnitTranscendental} ||
        op inside {AluFmin, AluFmax, AluFloor, AluCeil, AluTrunc, AluRint} ||
        op inside {AluMov, AluSelect, AluBitselect} && word[30:23] inside {[87 : 167]};
    logic [10:0] exponent = word[30:23] == '1 ? '1 : 11'(word[30:23]) + 11'(1023 - 127);
    if (!is_float) return $itor($signed(word));
    return word[30:23] == '0 ? 0.0 : $bitstoreal({word[31], exponent, word[22:0], 29'b0});
  endfunction

  for (genvar s = 0; s < Slots; s++) begin : g_slot
    // verilator lint_off UNUSEDSIGNAL
    real lane_0;
    // verilator lint_on UNUSEDSIGNAL
    always_comb begin
      lane_0 = 0.0;
      if (writing != '0 && result_bundle_i.bundle.alu[s].op != AluNop)
        lane_0 = number_of(result_bundle_i.bundle.alu[s].op, results_i[s][0]);
    end
  end

  // verilator lint_off LATCH
  always_latch begin : show_wavefronts
    if (first_bundle != 0) begin
      for (int w = 0; w < MaxWaves / Simds; w++)
        wavefront[w] = state_of(waves_i, waves_t'(1) << (w * Simds + int'(simd_i)));
    end
  end
endmodule

bind trace_port quintet_monitor monitor (.*);
