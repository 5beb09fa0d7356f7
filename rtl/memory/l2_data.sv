// The back half of L2: carries out the orders of l2_tags, in order.
//
// Each slot keeps a line and which of its bytes have been written. Only those go back to DRAM, and
// only the others are filled from it. An order reads, changes and writes its slot in one step.
// An atomic operation takes two: it is a load, and then a store of the word that it has worked out.
module l2_data
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_ni,
    output logic        idle_o,
    output logic        moving_o,  // An order arrives or takes a step.
    // From the queue of orders
    input  logic        valid_i,
    output logic        ready_o,
    input  order_t      order_i,
    // From the queue of payloads, which has one for each order that writes. It follows the pop.
    output logic        payload_pop_o,
    input  payload_t    payload_i,
    // From the queue of DRAM's answers, which gets one for each order that fills.
    input  logic        fill_valid_i,
    output logic        fill_pop_o,
    input  line_t       fill_i,
    // To the queue of evicted lines
    output logic        evict_push_o,
    input  logic        evict_ready_i,
    output write_back_t evicted_o,
    // To the compute units
    output logic        response_valid_o,
    input  logic        response_ready_i,
    output message_t    response_o,
    output line_t       response_line_o
);
  line_t lines[L2Sets*Ways];
  strobe_t strobes[L2Sets*Ways];

  order_t order_q;
  line_t line_q;  // These two are what the order's slot holds, if the order has a use for that.
  strobe_t strobe_q;
  memory_op_e atomic_q;  // An atomic operation and its operands, apart from the busy order_q.
  word_t old_q, a_q, b_q;
  logic valid_q, second_q, loads, is_atomic, fills, evicts, step, last_step, accept;

  assign is_atomic = memory_op_kind(order_q.message.op) == KindAtomic;
  assign loads = order_q.message.op == MemLoad || is_atomic && !second_q;
  assign fills = order_q.fills && !second_q;
  assign evicts = order_q.evicts && !second_q;
  assign step = valid_q && (!fills || fill_valid_i) && (!evicts || evict_ready_i) &&
      (!loads || !response_valid_o || response_ready_i);
  assign last_step = step && (!is_atomic || second_q);

  assign ready_o = !valid_q || last_step;
  assign accept = valid_i && ready_o;
  assign idle_o = !valid_q && !response_valid_o;
  assign moving_o = step || accept;
  assign payload_pop_o = accept && !(order_i.message.op inside {MemLoad, MemNop});
  assign fill_pop_o = step && fills;
  assign evict_push_o = step && evicts;
  assign evicted_o = '{address: order_q.victim, payload: '{strobe: strobe_q, line: line_q}};

  // `older`, with the bytes that `strobe` names taken from `newer`.
  function automatic line_t merged(line_t older, line_t newer, strobe_t strobe);
    line_t line;
    for (int w = 0; w < LineWords; w++) line[w] = overlay(older[w], newer[w], byte_bits(strobe[w]));
    return line;
  endfunction

  logic [3:0] word;
  logic [$bits(order_q.slot)-1:0] next_slot;
  assign next_slot = ready_o ? order_i.slot : order_q.slot;
  assign word = order_q.message.address[5:2];

  function automatic payload_t stored();
    word_t result = atomic_result(atomic_q, old_q, a_q, b_q);
    if (second_q) return '{strobe: strobe_t'(4'hf) << 4 * word, line: {LineWords{result}}};
    return payload_i;
  endfunction

  // The same as that word of the line that a load gives, but not by way of the atomic operations.
  function automatic word_t word_after_fill();
    logic [3:0] written = order_q.claims ? '0 : strobe_q[word];
    return overlay(line_q[word], fill_i[word], byte_bits(fills ? ~written : '0));
  endfunction

  always_ff @(posedge clk_i) begin
    automatic line_t   line;
    automatic strobe_t strobe;
    if (response_ready_i) response_valid_o <= 1'b0;
    if (step) begin
      line   = line_q;
      strobe = order_q.claims && !second_q ? '0 : strobe_q;
      if (fills || second_q || order_q.message.op == MemStore) begin
        automatic payload_t news = fills ? {~strobe, fill_i} : stored();
        line = merged(line, news.line, news.strobe);
        if (!fills) strobe |= news.strobe;
      end
      if (loads) begin
        response_valid_o <= 1'b1;
        response_o <= order_q.message;
        response_line_o <= line;
        atomic_q <= order_q.message.op;
        {old_q, b_q, a_q} <= {word_after_fill(), payload_i.line[1:0]};
      end
      lines[order_q.slot] <= line;
      strobes[order_q.slot] <= strobe;
      second_q <= !last_step;
    end
    if (ready_o) valid_q <= valid_i;
    if (accept) order_q <= order_i;
    if (accept ? order_i.evicts || !order_i.claims : step && !last_step) begin
      line_q   <= lines[next_slot];
      strobe_q <= strobes[next_slot];
      if (step && next_slot == order_q.slot) begin
        line_q   <= line;
        strobe_q <= strobe;
      end
    end
    if (!rst_ni) {valid_q, second_q, response_valid_o} <= '0;
  end
endmodule
