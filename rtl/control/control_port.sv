// The AXI4-Lite slave: turns transactions into register accesses, one at a time.
//
// An access is presented for one cycle, and the registers judge it in that cycle. A read is
// announced a cycle earlier, so that answers from afar have time to come. Registers are whole
// words, so a write with a partial strobe is refused like one to an unmapped address: SLVERR.
module control_port
  import quintet_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [15:0] s_axi_awaddr,   // The two low bits mean nothing.
    input  logic [15:0] s_axi_araddr,
    // verilator lint_on UNUSEDSIGNAL
    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [31:0] s_axi_wdata,
    input  logic [3:0]  s_axi_wstrb,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    output logic [1:0]  s_axi_bresp,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    output logic [31:0] s_axi_rdata,
    output logic [1:0]  s_axi_rresp,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    // To the registers
    output logic        write_o,
    output logic [13:0] write_word_o,
    output word_t       write_data_o,
    input  logic        writable_i,
    output logic        ask_o,          // read_word_o will be read in the next cycle.
    output logic        read_o,
    output logic [13:0] read_word_o,
    input  word_t       read_data_i,
    input  logic        readable_i
);
  localparam logic [1:0] Okay = 2'b00, SlaveError = 2'b10;

  logic have_address_q, have_data_q, whole_q;

  assign s_axi_awready = !have_address_q;
  assign s_axi_wready = !have_data_q;
  assign s_axi_arready = !ask_o && !read_o && !s_axi_rvalid;
  assign write_o = have_address_q && have_data_q && !s_axi_bvalid && whole_q;

  always_ff @(posedge clk_i) begin : write
    if (s_axi_awvalid && s_axi_awready) begin
      have_address_q <= 1'b1;
      write_word_o   <= s_axi_awaddr[15:2];
    end
    if (s_axi_wvalid && s_axi_wready) begin
      have_data_q <= 1'b1;
      whole_q <= s_axi_wstrb == '1;
      write_data_o <= s_axi_wdata;
    end
    if (s_axi_bready) s_axi_bvalid <= 1'b0;
    if (have_address_q && have_data_q && !s_axi_bvalid) begin
      have_address_q <= 1'b0;
      have_data_q <= 1'b0;
      s_axi_bvalid <= 1'b1;
      s_axi_bresp <= whole_q && writable_i ? Okay : SlaveError;
    end
    if (!rst_ni) {have_address_q, have_data_q, s_axi_bvalid} <= '0;
  end

  always_ff @(posedge clk_i) begin : read
    ask_o  <= s_axi_arvalid && s_axi_arready;
    read_o <= ask_o;
    if (s_axi_arvalid && s_axi_arready) read_word_o <= s_axi_araddr[15:2];
    if (s_axi_rready) s_axi_rvalid <= 1'b0;
    if (read_o) begin
      s_axi_rvalid <= 1'b1;
      s_axi_rdata  <= read_data_i;
      s_axi_rresp  <= readable_i ? Okay : SlaveError;
    end
    if (!rst_ni) {ask_o, read_o, s_axi_rvalid} <= '0;
  end
endmodule
