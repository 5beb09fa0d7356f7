// The back half of L1: works through the steps of l1_tags in order, and picks out the elements.
//
// A step waits in a queue for as long as memory takes. Lines come back in any order, and each
// ticket has a place free for its line. When the step's turn comes, the ticket trades places with
// the slot. So every step finds its slot as the tags promised, and no line ever moves.
module l1_data
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic    clk_i,
    input  logic    rst_ni,
    output logic    idle_o,
    // From l1_tags
    input  logic    push_i,
    output logic    ready_o,
    input  step_t   step_i,
    input  vector_t offsets_i,  // Of each element, in the line.
    // From the link. Tickets were given out in the order of the steps that missed.
    input  logic    arrives_i,
    input  ticket_t ticket_i,
    input  line_t   line_i,
    // To reply_builder: a beat, as far as it is gathered. Inactive elements have no defined value.
    output logic    valid_o,
    input  logic    ready_i,
    output beat_t   beat_o,
    output vector_t values_o
);
  localparam int CacheSlots = L1Sets * Ways;
  typedef logic [$clog2(CacheSlots+LinesInFlight)-1:0] place_t;

  logic [LinesInFlight-1:0] arrived_q;
  step_t head;
  bunch_t bunch_q;
  vector_t offsets;
  line_t line;
  logic [$bits(ticket_t):0] offsets_queued;
  ticket_t awaited_q;  // Counts the steps that missed.
  logic queued, pop, valid_q, gather;

  fifo #(
      .entry_t(step_t),
      .Depth  (LinesInFlight - 1)  // With bunch_q, as many as there are tickets.
  ) steps (
      .clk_i,
      .rst_ni,
      .push_i,
      .data_i (step_i),
      .ready_o,
      .pop_i  (pop),
      .data_o (head),
      .valid_o(queued)
  );

  // The offsets keep pace with the queue. Inside it, the simulator would move them in every cycle.
  ram_queue #(
      .entry_t(vector_t),
      .Depth  (LinesInFlight)
  ) step_offsets (
      .clk_i,
      .rst_ni,
      .push_i,
      .data_i (offsets_i),
      .pop_i  (pop),
      .data_o (offsets),
      .count_o(offsets_queued)
  );

  assign gather = valid_q && (!valid_o || ready_i);
  assign pop = queued && (!head.missed || arrived_q[awaited_q]) && (!valid_q || gather);
  assign idle_o = !queued && !valid_q && !valid_o;

  always_ff @(posedge clk_i) begin : wait_for_line
    if (pop || gather) valid_q <= pop;
    if (pop) begin
      bunch_q <= head.bunch;
      if (head.missed) begin
        arrived_q[awaited_q] <= 1'b0;
        awaited_q <= awaited_q + 1'b1;
      end
    end
    if (arrives_i) arrived_q[ticket_i] <= 1'b1;
    if (!rst_ni) begin
      {valid_q, awaited_q} <= '0;
      arrived_q <= '0;
    end
  end

  // Until its first trade, each slot and each ticket has the place of its own number.
  place_t slot_places[CacheSlots], ticket_places[LinesInFlight];
  logic [CacheSlots-1:0] slot_traded_q;
  logic [LinesInFlight-1:0] ticket_traded_q;
  place_t slot_place;

  function automatic place_t place_of(ticket_t t);
    return ticket_traded_q[t] ? ticket_places[t] : place_t'(CacheSlots + int'(t));
  endfunction

  assign slot_place = slot_traded_q[head.slot] ? slot_places[head.slot] : place_t'(head.slot);

  always_ff @(posedge clk_i) begin : trade
    if (pop && head.fills) begin
      slot_places[head.slot] <= place_of(awaited_q);
      ticket_places[awaited_q] <= slot_place;
      slot_traded_q[head.slot] <= 1'b1;
      ticket_traded_q[awaited_q] <= 1'b1;
    end
    if (!rst_ni) begin
      slot_traded_q   <= '0;
      ticket_traded_q <= '0;
    end
  end

  ram #(
      .entry_t(line_t),
      .Depth  (CacheSlots + LinesInFlight)
  ) lines (
      .clk_i,
      .rst_ni,
      .write_i        (arrives_i),
      .write_address_i(place_of(ticket_i)),
      .write_data_i   (line_i),
      .read_i         (pop),
      .read_address_i (head.missed ? place_of(awaited_q) : slot_place),
      .read_data_o    (line)
  );

  // The step's members get their value, or zero if at fault. The other elements keep theirs.
  function automatic vector_t gathered();
    word_t members = word_t'(bunch_q.members), allowed = word_t'(bunch_q.allowed);
    memory_op_e op = bunch_q.beat.op;
    vector_t values;
    for (int e = 0; e < Lanes; e++) values[e] = line[offsets[e][5:2]];
    if (memory_op_bytes(op) != 4) begin
      for (int e = 0; e < Lanes; e++) values[e] = loaded_value(op, values[e], offsets[e][1:0]);
    end
    for (int e = 0; e < Lanes; e++) begin
      values[e] = overlay(values_o[e], values[e] & {32{allowed[e]}}, {32{members[e]}});
    end
    return values;
  endfunction

  always_ff @(posedge clk_i) begin : pick_elements
    if (gather || ready_i) valid_o <= gather;
    if (gather) begin
      values_o <= gathered();
      beat_o   <= bunch_q.beat;
    end
    if (!rst_ni) valid_o <= 1'b0;
  end

  always_ff @(posedge clk_i) begin
    if (rst_ni && arrives_i) ticket_is_free : assert (!arrived_q[ticket_i]);
    if (rst_ni && !queued) offsets_keep_pace : assert (offsets_queued == '0);
  end
endmodule
