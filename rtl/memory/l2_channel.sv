// One memory channel's write-back cache: its two halves, and the queues that span DRAM's latency.
//
//   requests -> l2_tags -> orders -> l2_data -> response
//                  |                  ^   |
//                reads -> DRAM -> fills   evictions -> DRAM
//
// Requests take effect and are answered in the order of their arrival. There is room for the
// answer to every read, so DRAM is never kept waiting.
module l2_channel
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    // From the control unit
    input  logic          start_i,
    input  logic          flush_i,
    output logic          idle_o,
    output logic          clean_o,   // No line is left to flush.
    output logic          moving_o,  // Something is under way that does not wait for DRAM.
    // From and to the compute units
    input  logic          push_i,
    output logic          ready_o,
    input  message_t      message_i,
    input  payload_t      payload_i,
    output logic          response_valid_o,
    input  logic          response_ready_i,
    output message_t      response_o,
    output line_t         response_line_o,
    // To and from axi_reader
    output logic          read_valid_o,
    input  logic          read_pop_i,
    output line_address_t read_o,
    input  logic          filled_i,
    input  line_t         fill_i,
    // To and from axi_writer
    output logic          write_valid_o,
    input  logic          write_pop_i,
    output write_back_t   write_o,
    input  logic          written_i,
    // To the counters
    output logic          hit_o,
    output logic          miss_o
);
  logic requests_ready, request_valid, tags_ready, tags_idle;
  message_t request;

  fifo #(
      .entry_t(message_t),
      .Depth  (2)
  ) requests (
      .clk_i,
      .rst_ni,
      .push_i,
      .data_i (message_i),
      .ready_o(requests_ready),
      .pop_i  (request_valid && tags_ready),
      .data_o (request),
      .valid_o(request_valid)
  );

  // A payload is due several cycles after it came, so this queue can be a plain RAM.
  logic [$bits(ticket_t):0] payloads_queued;
  logic payload_pop, payloads_ready_q;
  payload_t payload;

  ram_queue #(
      .entry_t(payload_t),
      .Depth  (LinesInFlight)
  ) payloads (
      .clk_i,
      .rst_ni,
      .push_i (push_i && message_i.op != MemLoad),
      .data_i (payload_i),
      .pop_i  (payload_pop),
      .data_o (payload),
      .count_o(payloads_queued)
  );

  // A cycle late, so it keeps a place in hand.
  always_ff @(posedge clk_i) payloads_ready_q <= int'(payloads_queued) < LinesInFlight - 1;

  logic order_push, orders_ready, reads_ready, order_valid, data_ready, data_idle, data_moving;
  order_t new_order, order;

  l2_tags front (
      .clk_i,
      .rst_ni,
      .start_i,
      .flush_i,
      .idle_o   (tags_idle),
      .clean_o,
      .valid_i  (request_valid),
      .ready_o  (tags_ready),
      .message_i(request),
      .push_o   (order_push),
      .ready_i  (orders_ready && reads_ready),
      .order_o  (new_order),
      .written_i
  );

  fifo #(
      .entry_t(order_t),
      .Depth  (LinesInFlight - 1)  // With the one in l2_data, as many as `fills` can answer.
  ) orders (
      .clk_i,
      .rst_ni,
      .push_i (order_push),
      .data_i (new_order),
      .ready_o(orders_ready),
      .pop_i  (order_valid && data_ready),
      .data_o (order),
      .valid_o(order_valid)
  );

  fifo #(
      .entry_t(line_address_t),
      .Depth  (2)
  ) reads (
      .clk_i,
      .rst_ni,
      .push_i (order_push && new_order.fills),
      .data_i (new_order.message.address[31:6]),
      .ready_o(reads_ready),
      .pop_i  (read_pop_i),
      .data_o (read_o),
      .valid_o(read_valid_o)
  );

  logic fills_ready, fill_pop, fill_valid;
  line_t fill;

  fifo #(
      .entry_t(line_t),
      .Depth  (LinesInFlight)
  ) fills (
      .clk_i,
      .rst_ni,
      .push_i (filled_i),
      .data_i (fill_i),
      .ready_o(fills_ready),
      .pop_i  (fill_pop),
      .data_o (fill),
      .valid_o(fill_valid)
  );

  logic evict_push, evict_ready;
  write_back_t evicted;

  l2_data back (
      .clk_i,
      .rst_ni,
      .idle_o       (data_idle),
      .moving_o     (data_moving),
      .valid_i      (order_valid),
      .ready_o      (data_ready),
      .order_i      (order),
      .payload_pop_o(payload_pop),
      .payload_i    (payload),
      .fill_valid_i (fill_valid),
      .fill_pop_o   (fill_pop),
      .fill_i       (fill),
      .evict_push_o (evict_push),
      .evict_ready_i(evict_ready),
      .evicted_o    (evicted),
      .response_valid_o,
      .response_ready_i,
      .response_o,
      .response_line_o
  );

  fifo #(
      .entry_t(write_back_t),
      .Depth  (AxiDataBits == 8 * LineBytes ? 2 : 1)  // One keeps up with a narrower port.
  ) evictions (
      .clk_i,
      .rst_ni,
      .push_i (evict_push),
      .data_i (evicted),
      .ready_o(evict_ready),
      .pop_i  (write_pop_i),
      .data_o (write_o),
      .valid_o(write_valid_o)
  );

  assign ready_o = requests_ready && payloads_ready_q;
  assign idle_o = !request_valid && tags_idle && !order_valid && data_idle;
  assign moving_o = request_valid || order_push || data_moving || read_valid_o || write_valid_o ||
      response_valid_o;
  assign hit_o = order_push && !new_order.fills &&
      !(new_order.message.op inside {MemStore, MemNop});
  assign miss_o = order_push && new_order.fills;

  always_ff @(posedge clk_i) begin
    if (rst_ni && filled_i) fills_have_room : assert (fills_ready);
    if (rst_ni && idle_o) nothing_is_left_behind : assert (payloads_queued == '0 && !fill_valid);
  end
endmodule
