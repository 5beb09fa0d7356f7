// The AXI4-Lite slave keeps the handshake rules, whatever its master and its registers do.
//
// It answers each transaction once, never before it has all of it: a write within two cycles, and
// a read within three.
module control_port_proof
  import quintet_pkg::*;
(
    input logic        clk_i,
    input logic [15:0] awaddr_i, araddr_i,
    input word_t       wdata_i, read_data_i,
    input logic [ 3:0] wstrb_i,
    input logic        awvalid_i, wvalid_i, bready_i, arvalid_i, rready_i, writable_i, readable_i
);
  logic rst_n;
  power_on power_on (.clk_i, .rst_no(rst_n));

  logic awready, wready, bvalid, arready, rvalid;
  logic [1:0] bresp, rresp;
  word_t rdata;

  control_port dut (
      .clk_i,
      .rst_ni       (rst_n),
      .s_axi_awaddr (awaddr_i),
      .s_axi_araddr (araddr_i),
      .s_axi_awvalid(awvalid_i),
      .s_axi_awready(awready),
      .s_axi_wdata  (wdata_i),
      .s_axi_wstrb  (wstrb_i),
      .s_axi_wvalid (wvalid_i),
      .s_axi_wready (wready),
      .s_axi_bresp  (bresp),
      .s_axi_bvalid (bvalid),
      .s_axi_bready (bready_i),
      .s_axi_arvalid(arvalid_i),
      .s_axi_arready(arready),
      .s_axi_rdata  (rdata),
      .s_axi_rresp  (rresp),
      .s_axi_rvalid (rvalid),
      .s_axi_rready (rready_i),
      .write_o      (),
      .write_word_o (),
      .write_data_o (),
      .writable_i,
      .ask_o        (),
      .read_o       (),
      .read_word_o  (),
      .read_data_i,
      .readable_i
  );

  handshake_rule #(2) b_channel (clk_i, rst_n, bvalid, bready_i, bresp);
  handshake_rule #(34) r_channel (clk_i, rst_n, rvalid, rready_i, {rresp, rdata});

  // What has been accepted and not yet answered, and for how long no answer has been on offer.
  logic [2:0] addresses_q, data_q, reads_q, write_delay_q, read_delay_q;
  logic write_is_due;
  assign write_is_due = addresses_q != '0 && data_q != '0;

  always_ff @(posedge clk_i) begin
    addresses_q <= addresses_q + 3'(awvalid_i && awready) - 3'(bvalid && bready_i);
    data_q <= data_q + 3'(wvalid_i && wready) - 3'(bvalid && bready_i);
    reads_q <= reads_q + 3'(arvalid_i && arready) - 3'(rvalid && rready_i);
    write_delay_q <= write_is_due && !bvalid ? write_delay_q + 1'b1 : '0;
    read_delay_q <= reads_q != '0 && !rvalid ? read_delay_q + 1'b1 : '0;
    if (!rst_n) {addresses_q, data_q, reads_q, write_delay_q, read_delay_q} <= '0;

    if (rst_n) begin
      if (bvalid) answers_only_whole_writes : assert (write_is_due);
      if (rvalid) answers_only_reads : assert (reads_q != '0);
      answers_soon : assert (write_delay_q < 2 && read_delay_q < 3);
      takes_an_address_when_free : assert (awready || addresses_q != '0);
      takes_data_when_free : assert (wready || data_q != '0);
      takes_a_read_when_free : assert (arready || reads_q != '0);

      data_comes_first : cover (data_q == 2 && addresses_q == 1);
      address_comes_first : cover (addresses_q == 2 && data_q == 1);
    end
  end
endmodule
