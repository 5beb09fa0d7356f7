// A compute unit's way to device memory: its load/store pipeline, its L1 and its link to L2.
//
//   request -> access_splitter -> coalescer -> bounds_check -> l1_tags -> l1_data -> reply_builder
//                                    |             ^              |          ^
//                                    +-> buffer_table             v          |
//                                     instruction fetch ------> link      response
//
// Operations take effect and reply in the order of their requests. The link hands one message at a
// time to a channel, and a channel serves messages in the order in which it took them. So whatever
// has left the link is already ahead of every later access of any compute unit.
module memory_client
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    // From the control unit
    // verilator lint_off UNUSEDSIGNAL
    input  word_t        cu_index_i,
    input  launch_t      launch_i,    // Only scratch and buffers matter here.
    // verilator lint_on UNUSEDSIGNAL
    input  logic         start_i,     // Empties L1.
    input  table_write_t table_write_i,
    output logic         idle_o,
    output fault_t       fault_o,     // For one cycle; at most one for each request.
    // From the request queue. A request stays until request_ready_o.
    input  logic         request_valid_i,
    output logic         request_ready_o,
    input  access_t      request_i,
    input  mask_t        mask_i,
    input  register_t    address_i,
    input  registers_t   data_i,
    // To the register file: a reply to each load, atomic operation and fence.
    output logic         reply_valid_o,
    input  logic         reply_ready_i,
    output reply_t       reply_o,
    output mask_t        reply_mask_o,
    output registers_t   reply_data_o,
    // Instruction fetch. Lines come back in any order, and cannot be refused.
    input  logic         fetch_valid_i,
    output logic         fetch_ready_o,
    input  word_t        fetch_address_i,
    output logic         fetched_valid_o,
    output word_t        fetched_address_o,
    output line_t        fetched_line_o,
    // To the counters
    output logic         line_request_o,
    output logic         l1_hit_o,
    output logic         l1_miss_o,
    // To and from memory_system
    output logic         link_valid_o,
    input  logic         link_ready_i,
    output message_t     link_message_o,
    output payload_t     link_payload_o,
    input  logic         response_valid_i,
    // verilator lint_off UNUSEDSIGNAL
    input  message_t     response_i,  // Some fields only served to bring it here.
    // verilator lint_on UNUSEDSIGNAL
    input  line_t        response_line_i
);
  logic expect_ready, replies_idle, l1_idle;

  logic split_valid, split_ready;
  bunch_t split_bunch;
  origin_t split_origin;
  vector_t split_address, split_data, split_compare;

  access_splitter splitter (
      .clk_i,
      .rst_ni,
      .cu_index_i       (cu_index_t'(cu_index_i)),
      .scratch_address_i(launch_i.scratch_address),
      .scratch_bytes_i  (launch_i.scratch_bytes),
      .valid_i          (request_valid_i && expect_ready),
      .ready_o          (request_ready_o),
      .access_i         (request_i),
      .mask_i,
      .address_i,
      .data_i,
      .valid_o          (split_valid),
      .ready_i          (split_ready),
      .bunch_o          (split_bunch),
      .origin_o         (split_origin),
      .address_o        (split_address),
      .data_o           (split_data),
      .compare_o        (split_compare)
  );

  logic sorting, sorted_valid, sorted_ready;
  line_address_t sorting_line;
  bunch_t  sorted_bunch;
  origin_t sorted_origin;
  word_t sorted_leader, sorted_compare;
  vector_t sorted_offsets, sorted_data;

  coalescer coalescer (
      .clk_i,
      .rst_ni,
      .valid_i  (split_valid),
      .ready_o  (split_ready),
      .bunch_i  (split_bunch),
      .origin_i (split_origin),
      .address_i(split_address),
      .data_i   (split_data),
      .compare_i(split_compare),
      .step_o   (sorting),
      .line_o   (sorting_line),
      .valid_o  (sorted_valid),
      .ready_i  (sorted_ready),
      .bunch_o  (sorted_bunch),
      .origin_o (sorted_origin),
      .leader_o (sorted_leader),
      .offsets_o(sorted_offsets),
      .data_o   (sorted_data),
      .compare_o(sorted_compare)
  );

  logic [6:0] room;

  buffer_table buffers (
      .clk_i,
      .write_i(table_write_i),
      .count_i(launch_i.buffer_count[8:0]),
      .valid_i(sorting),
      .line_i (sorting_line),
      .room_o (room)
  );

  logic checked_valid, checked_ready;
  bunch_t   checked_bunch;
  word_t    checked_leader;
  vector_t  checked_offsets;
  payload_t checked_payload;

  bounds_check bounds (
      .clk_i,
      .rst_ni,
      .valid_i  (sorted_valid),
      .ready_o  (sorted_ready),
      .bunch_i  (sorted_bunch),
      .origin_i (sorted_origin),
      .leader_i (sorted_leader),
      .offsets_i(sorted_offsets),
      .data_i   (sorted_data),
      .compare_i(sorted_compare),
      .room_i   (room),
      .valid_o  (checked_valid),
      .ready_i  (checked_ready),
      .bunch_o  (checked_bunch),
      .leader_o (checked_leader),
      .offsets_o(checked_offsets),
      .payload_o(checked_payload),
      .fault_o
  );

  logic step_push, step_ready, link_push;
  step_t   step;
  ticket_t ticket;

  l1_tags front (
      .clk_i,
      .rst_ni,
      .start_i,
      .valid_i     (checked_valid),
      .ready_o     (checked_ready),
      .bunch_i     (checked_bunch),
      .address_i   (checked_leader),
      .step_push_o (step_push),
      .step_ready_i(step_ready),
      .step_o      (step),
      .link_push_o (link_push),
      .link_ready_i(fetch_ready_o && !fetch_valid_i),
      .ticket_o    (ticket),
      .request_o   (line_request_o),
      .hit_o       (l1_hit_o),
      .miss_o      (l1_miss_o)
  );

  logic gathered_valid, gathered_ready;
  beat_t   gathered_beat;
  vector_t gathered_values;

  l1_data back (
      .clk_i,
      .rst_ni,
      .idle_o   (l1_idle),
      .push_i   (step_push),
      .ready_o  (step_ready),
      .step_i   (step),
      .offsets_i(checked_offsets),
      .arrives_i(response_valid_i && !response_i.fetch),
      .ticket_i (response_i.ticket),
      .line_i   (response_line_i),
      .valid_o  (gathered_valid),
      .ready_i  (gathered_ready),
      .beat_o   (gathered_beat),
      .values_o (gathered_values)
  );

  reply_builder builder (
      .clk_i,
      .rst_ni,
      .idle_o        (replies_idle),
      .expect_i      (request_ready_o && memory_op_kind(request_i.op) != KindStore),
      .expect_ready_o(expect_ready),
      .reply_i       (request_i.reply),
      .mask_i,
      .valid_i       (gathered_valid),
      .ready_o       (gathered_ready),
      .beat_i        (gathered_beat),
      .values_i      (gathered_values),
      .valid_o       (reply_valid_o),
      .ready_i       (reply_ready_i),
      .reply_o,
      .mask_o        (reply_mask_o),
      .data_o        (reply_data_o)
  );

  // The link. Instruction fetch goes first, as every wavefront may be waiting for it.
  logic [7:0] fetches_q;  // In flight.

  assign fetch_ready_o = !link_valid_o || link_ready_i;
  assign fetched_valid_o = response_valid_i && response_i.fetch;
  assign fetched_address_o = response_i.address;
  assign fetched_line_o = response_line_i;

  always_ff @(posedge clk_i) begin
    automatic logic fetch = fetch_valid_i && fetch_ready_o;
    if (fetch_ready_o) link_valid_o <= fetch || link_push;
    if (fetch_ready_o && (fetch_valid_i || checked_valid)) begin
      automatic memory_kind_e kind =
          fetch_valid_i ? KindLoad : memory_op_kind(checked_bunch.beat.op);
      link_message_o <= '{
          cu: cu_index_t'(cu_index_i),
          ticket: ticket,
          fetch: fetch_valid_i,
          whole: kind == KindStore && checked_payload.strobe == '1,
          op: kind == KindLoad ? MemLoad : kind == KindStore ? MemStore : checked_bunch.beat.op,
          address: fetch_valid_i ? fetch_address_i : checked_leader
      };
      if (kind != KindLoad) link_payload_o <= checked_payload;
    end
    fetches_q <= fetches_q + 8'(fetch) - 8'(fetched_valid_o);
    if (!rst_ni) {link_valid_o, fetches_q} <= '0;
  end

  assign idle_o = !(split_valid || sorted_valid || checked_valid || link_valid_o) && l1_idle &&
      replies_idle && fetches_q == '0 && fault_o.info.kind == FaultNone;

  if (Lanes > 32) begin : bad_lanes
    $error("lanes must be at most 32");
  end
  if (L1Bytes < 1024 || !$onehot(L1Bytes)) begin : bad_l1_bytes
    $error("l1_bytes must be a power of two, at least 1024");
  end
  if (MaxBuffers < 1 || MaxBuffers > 256) begin : bad_max_buffers
    $error("max_buffers must be from 1 to 256");
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni) fetches_are_counted : assert (fetches_q != '1);
  end
endmodule
