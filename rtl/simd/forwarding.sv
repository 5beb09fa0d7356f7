// Keeps results until the banks take them, and fills a pass's read ports: from the banks, or with
// those results of its wavefront's previous bundle that the banks do not have yet.
//
// Issued IssueInterval cycles apart, the two meet exactly: a pass of the old bundle leaves the ALUs
// as the same pass of the new one finishes its reads. One turn further apart, the results leave as
// the new pass starts its reads, and are still waiting beside their column when it has finished.
//
// A port can want only what is written to its own bank. So forwarding to the ports takes far fewer
// multiplexers than forwarding every slot to every source would.
//
// Whole vectors are forwarded. That is safe because the execution mask changes only through the
// branch unit, which takes longer than the writes do.
module forwarding
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic          clk_i,
    // A bundle's first pass is in the stage before result
    input  logic          finishing_i,
    input  write_uses_t   next_writes_i,
    // The result stage. A pass's results then wait for as many cycles as there are columns.
    input  token_t        result_i,
    // verilator lint_off UNUSEDSIGNAL
    input  write_uses_t   writes_i,
    // verilator lint_on UNUSEDSIGNAL
    input  write_slots_t  write_slots_i,
    input  slot_vectors_t results_i,
    output waiting_t      unwritten_o,
    // A bundle's first pass is in the stage before gather
    input  logic          plan_i,
    input  read_uses_t    reads_i,
    input  results_e      previous_i,
    // The gather stage, and what the register file has for it
    input  token_t        gather_i,
    input  waiting_t      early_i,
    input  bank_columns_t latest_i,
    // The select stage
    output bank_ports_t   ports_o
);
  localparam int LastPort = ReadPorts - 1;

  function automatic vector_t result_for(int port, int bank);
    return results_i[alu_t'(write_slots_i[port][bank])];
  endfunction

  always_ff @(posedge clk_i) begin : sort_results
    for (int c = 0; c < ReadPorts; c++) begin
      if (result_i.valid && column_t'(result_i.pass) == column_t'(c)) begin
        for (int w = 0; w < WritePorts; w++) begin
          for (int b = 0; b < Banks; b++) begin
            if (writes_i[w][b].valid) unwritten_o[b][w][c] <= result_for(w, b);
          end
        end
      end
    end
  end

  write_uses_t earlier_q;  // Those of the bundle a turn ahead.
  always_ff @(posedge clk_i) if (finishing_i) earlier_q <= next_writes_i;

  function automatic logic [WritePorts-1:0] writers_of(bank_use_t read, int bank);
    write_uses_t pending = previous_i == InAlus ? next_writes_i : earlier_q;
    logic [WritePorts-1:0] writers = '0;
    for (int w = 0; w < WritePorts; w++) writers |= WritePorts'(pending[w][bank] == read) << w;
    return writers;
  endfunction

  logic in_alus_q;
  always_ff @(posedge clk_i) if (plan_i) in_alus_q <= previous_i == InAlus;

  column_t column;
  assign column = column_t'(gather_i.pass);

  for (genvar p = 0; p < ReadPorts; p++) begin : g_port
    logic [Banks-1:0] used_q;
    logic [Banks-1:0][WritePorts-1:0] from_q;  // The write port that has the value, if one does.

    always_ff @(posedge clk_i) begin : plan
      if (plan_i) begin
        for (int b = 0; b < Banks; b++) begin
          used_q[b] <= reads_i[p][b].valid;
          if (reads_i[p][b].valid) begin
            from_q[b] <= previous_i == InBanks ? '0 : writers_of(reads_i[p][b], b);
          end
        end
      end
    end

    always_ff @(posedge clk_i) begin : gather
      if (gather_i.valid && used_q != '0) begin
        for (int b = 0; b < Banks; b++) begin
          if (used_q[b] && from_q[b] == '0) begin
            ports_o[b][p] <= p == LastPort ? latest_i[b][column] : early_i[b][p%LastPort][column];
          end else if (used_q[b]) begin
            for (int w = 0; w < WritePorts; w++) begin
              if (from_q[b][w]) begin
                ports_o[b][p] <= in_alus_q ? result_for(w, b) : unwritten_o[b][w][column];
              end
            end
          end
        end
      end
    end
  end
endmodule
