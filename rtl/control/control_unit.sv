// All that the driver sees: the control port, its registers, the fault log and the counters.
module control_unit
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   rst_ni,
    input  logic [15:0]            s_axi_awaddr,
    input  logic                   s_axi_awvalid,
    output logic                   s_axi_awready,
    input  logic [31:0]            s_axi_wdata,
    input  logic [3:0]             s_axi_wstrb,
    input  logic                   s_axi_wvalid,
    output logic                   s_axi_wready,
    output logic [1:0]             s_axi_bresp,
    output logic                   s_axi_bvalid,
    input  logic                   s_axi_bready,
    input  logic [15:0]            s_axi_araddr,
    input  logic                   s_axi_arvalid,
    output logic                   s_axi_arready,
    output logic [31:0]            s_axi_rdata,
    output logic [1:0]             s_axi_rresp,
    output logic                   s_axi_rvalid,
    input  logic                   s_axi_rready,
    output logic                   irq_o,
    // The launch. See launch_control.
    output launch_t                launch_o,
    output table_write_t           table_write_o,
    output logic                   start_o,
    output logic                   running_o,
    output logic                   aborting_o,
    output count_t                 cycle_o,
    input  logic                   quiet_i,
    output logic                   flush_o,
    input  logic                   flushed_i,
    // Faults: of each compute unit, then of the dispatcher and the memory system
    input  fault_t                 faults_i[Cus+2],
    output logic [Cus-1:0]         fault_ready_o,
    // Questions to the compute units, which answer in the same cycle
    output logic [Cus-1:0]         inspect_o,
    output wave_t                  inspect_wave_o,
    input  wave_status_t           wave_status_i[Cus],
    output counter_e               counter_index_o,
    input  count_t                 unit_counts_i[Cus],
    // Events to count
    input  logic                   group_placed_i,
    input  logic [Cus-1:0]         awake_i,
    input  logic [MemChannels-1:0] l2_hit_i,
    input  logic [MemChannels-1:0] l2_miss_i,
    input  logic [MemChannels-1:0] line_read_i,
    input  logic [MemChannels-1:0] line_written_i
);
  logic write, writable, ask, read, readable;
  logic [13:0] write_word, read_word;
  word_t write_data, read_data;

  control_port port (
      .clk_i,
      .rst_ni,
      .s_axi_awaddr,
      .s_axi_awvalid,
      .s_axi_awready,
      .s_axi_wdata,
      .s_axi_wstrb,
      .s_axi_wvalid,
      .s_axi_wready,
      .s_axi_bresp,
      .s_axi_bvalid,
      .s_axi_bready,
      .s_axi_araddr,
      .s_axi_arvalid,
      .s_axi_arready,
      .s_axi_rdata,
      .s_axi_rresp,
      .s_axi_rvalid,
      .s_axi_rready,
      .write_o     (write),
      .write_word_o(write_word),
      .write_data_o(write_data),
      .writable_i  (writable),
      .ask_o       (ask),
      .read_o      (read),
      .read_word_o (read_word),
      .read_data_i (read_data),
      .readable_i  (readable)
  );

  logic abort, acknowledge, busy, fatal;
  logic [15:0] wave_select;
  wave_status_t wave_status_q;
  logic [4:0] counter_index, fault_count;
  count_t counter, counter_q, channel_lines;
  logic [3:0] fault_index;
  fault_t fault;

  control_registers registers (
      .clk_i,
      .rst_ni,
      .write_i        (write),
      .write_word_i   (write_word),
      .write_data_i   (write_data),
      .writable_o     (writable),
      .read_i         (read),
      .read_word_i    (read_word),
      .read_data_o    (read_data),
      .readable_o     (readable),
      .launch_o,
      .table_write_o,
      .start_o,
      .abort_o        (abort),
      .acknowledge_o  (acknowledge),
      .busy_i         (busy),
      .interrupt_i    (irq_o),
      .wave_select_o  (wave_select),
      .wave_i         (wave_status_q),
      .counter_index_o(counter_index),
      .counter_i      (counter_q),
      .channel_lines_i(channel_lines),
      .fault_count_i  (fault_count),
      .fault_index_o  (fault_index),
      .fault_i        (fault)
  );

  assign counter_index_o = counter_e'(counter_index);
  assign inspect_wave_o = wave_t'(wave_select);
  assign inspect_o = ask && int'(wave_select[7:0]) < MaxWaves ? Cus'(1) << wave_select[15:8] : '0;

  always_ff @(posedge clk_i) begin
    if (ask) begin
      wave_status_q <= inspect_o != '0 ? wave_status_i[index_bits(Cus)'(wave_select[15:8])] : '0;
      counter_q <= counter;
    end
  end

  logic [Cus+1:0] faults_waiting;
  assign fault_ready_o = ~faults_waiting[Cus-1:0];

  fault_log #(
      .Sources(Cus + 2)
  ) fault_log (
      .clk_i,
      .clear_i  (!rst_ni || start_o),
      .faults_i,
      .waiting_o(faults_waiting),
      .fatal_o  (fatal),
      .count_o  (fault_count),
      .index_i  (fault_index),
      .entry_o  (fault)
  );

  launch_control launch_control (
      .clk_i,
      .rst_ni,
      .start_i      (start_o),
      .abort_i      (abort || fatal),
      .acknowledge_i(acknowledge),
      .busy_o       (busy),
      .interrupt_o  (irq_o),
      .running_o,
      .aborting_o,
      .quiet_i,
      .flush_o,
      .flushed_i,
      .logged_i     (faults_waiting == '0 && faults_i[Cus+1].info.kind == FaultNone)
  );

  chip_counters counters (
      .clk_i,
      .clear_i        (!rst_ni || start_o),
      .running_i      (running_o),
      .group_placed_i,
      .awake_i,
      .l2_hit_i,
      .l2_miss_i,
      .line_read_i,
      .line_written_i,
      .cycles_o       (cycle_o),
      .inspect_i      (ask),
      .index_i        (counter_index),
      .unit_counts_i,
      .total_o        (counter),
      .channel_lines_o(channel_lines)
  );
endmodule
