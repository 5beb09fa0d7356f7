// The front half of L2: turns each request into an order for l2_data, and starts its DRAM read.
//
// As in L1, the tags run ahead of the data. A store that misses claims a slot without a read, and
// the rest of its line is read only if somebody asks for it.
//
// Running ahead has one hazard. An evicted line reaches DRAM long after its tag is gone, and a read
// could overtake it. So each way remembers its last victim, and a read of that line waits until the
// write is acknowledged. So does the next eviction from that way, which needs the record.
module l2_tags
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import memory_pkg::*;
(
    input  logic     clk_i,
    input  logic     rst_ni,
    input  logic     start_i,  // Drops every line. Only after a flush.
    input  logic     flush_i,  // While set, evicts written lines.
    output logic     idle_o,   // No request is here, and no eviction is unacknowledged.
    output logic     clean_o,  // No line is left to flush.
    // From the compute units
    input  logic     valid_i,
    output logic     ready_o,
    input  message_t message_i,
    // To l2_data and, if the order fills, to the reader.
    output logic     push_o,
    input  logic     ready_i,
    output order_t   order_o,
    // From the writer: the oldest eviction is in DRAM.
    input  logic     written_i
);
  typedef logic [index_bits(L2Sets)-1:0] set_t;
  typedef logic [15:0] serial_t;  // Counts evictions. A record that wraps around only delays.
  typedef struct packed {
    logic          valid;
    logic          whole;    // Every byte has been read or written.
    logic          dirty;
    line_address_t line;
    logic          evicted;  // The next two fields hold a record.
    line_address_t victim;
    serial_t       serial;
  } tag_t;
  typedef struct packed {
    logic            listed;  // The flush will visit this set.
    way_t            next;    // The way that was claimed longest ago.
    tag_t [Ways-1:0] ways;
  } tags_t;

  tags_t sets[L2Sets];
  logic [L2Sets-1:0] used_q;  // The other sets count as empty, so one cycle drops every line.
  serial_t evicted_q, written_q;

  logic valid_q;
  message_t message_q;
  set_t set_q, listed_set;
  tags_t tags;
  way_t way;
  line_address_t line;
  logic flushing, present, blocked, finished, lists, any_listed, visit;

  assign flushing = message_q.op == MemNop;
  assign line = message_q.address[31:6];

  function automatic logic precedes(serial_t a, serial_t b);
    return $signed(a - b) < 16'sd0;
  endfunction

  always_comb begin : look_up
    logic [Ways-1:0] unwritten;  // Whose last victim is not yet in DRAM.
    logic found, overtakes, whole;
    tag_t tag;
    tags = '0;
    order_o = '0;
    {way, present, blocked, unwritten, found, overtakes, whole} = '0;
    tag = '0;
    if (valid_q) begin
      tags = sets[set_q];
      if (!used_q[set_q]) begin
        {tags.listed, tags.next} = '0;
        for (int w = 0; w < Ways; w++) begin
          {tags.ways[w].valid, tags.ways[w].dirty, tags.ways[w].evicted} = '0;
        end
      end
      for (int w = 0; w < Ways; w++) begin
        tag = tags.ways[w];
        found = flushing ? tag.dirty : tag.valid && tag.line == line;
        unwritten[w] = tag.evicted && !precedes(tag.serial, written_q) &&
            precedes(tag.serial, evicted_q);
        overtakes |= unwritten[w] && tag.victim == line;
        whole |= found && tag.whole;
        if (found) {present, way} = {1'b1, way_t'(w)};
      end
      if (!present) way = tags.next;
      order_o = '{
          evicts: flushing ? present : !present && tags.ways[tags.next].dirty,
          claims: !present,
          fills: !flushing && message_q.op != MemStore && !whole,
          slot: {set_q, way},
          victim: tags.ways[way].line,
          message: message_q
      };
      blocked = order_o.fills && overtakes || order_o.evicts && !flushing && unwritten[tags.next];
    end
  end

  // A flush stays at a set until no way is dirty.
  assign push_o = valid_q && ready_i && !blocked && (!flushing || order_o.evicts);
  assign finished = flushing ? !order_o.evicts : push_o;
  assign ready_o = !valid_q || finished;
  assign lists = push_o && message_q.op != MemLoad && !tags.listed;
  assign visit = flush_i && any_listed && ready_o && !valid_i;
  assign idle_o = !valid_q && evicted_q == written_q;
  assign clean_o = !any_listed;

  always_ff @(posedge clk_i) begin : accept
    if (ready_o) valid_q <= valid_i || visit;
    if (ready_o && valid_i) begin
      // Within a channel, the address bits that chose it say nothing.
      automatic word_t block = message_i.address / InterleaveBytes / MemChannels;
      automatic word_t offset = message_i.address % InterleaveBytes;
      message_q <= message_i;
      set_q <= set_t'(set_of((block * InterleaveBytes + offset) / LineBytes, L2Sets));
    end else if (visit) begin
      message_q.op <= MemNop;
      set_q <= listed_set;
    end
    if (!rst_ni) valid_q <= 1'b0;
  end

  always_ff @(posedge clk_i) begin : retag
    if (push_o) begin
      automatic tags_t updated = tags;
      for (int w = 0; w < Ways; w++) begin
        if (way == way_t'(w)) begin
          automatic tag_t tag = tags.ways[w];
          if (order_o.evicts) {tag.evicted, tag.victim, tag.serial} = {1'b1, tag.line, evicted_q};
          if (order_o.claims || flushing) {tag.whole, tag.dirty} = '0;
          tag.valid = !flushing;
          tag.line  = line;
          tag.whole |= order_o.fills || message_q.whole;
          tag.dirty |= !flushing && message_q.op != MemLoad;
          updated.ways[w] = tag;
        end
      end
      if (order_o.claims) updated.next = way + 1'b1;
      updated.listed |= lists;
      sets[set_q]   <= updated;
      used_q[set_q] <= 1'b1;
      if (order_o.evicts) evicted_q <= evicted_q + 1'b1;
    end
    if (written_i) written_q <= written_q + 1'b1;
    if (start_i || !rst_ni) begin
      used_q <= '0;
      {evicted_q, written_q} <= '0;
    end
  end

  // The sets that have been written to, so that a flush costs no more than the launch's stores did.
  logic list_ready;

  fifo #(
      .entry_t(set_t),
      .Depth  (L2Sets)
  ) dirty_sets (
      .clk_i,
      .rst_ni,
      .push_i (lists),
      .data_i (set_q),
      .ready_o(list_ready),
      .pop_i  (visit),
      .data_o (listed_set),
      .valid_o(any_listed)
  );

  always_ff @(posedge clk_i) begin
    if (rst_ni && lists) listed_once : assert (list_ready);
    if (rst_ni && start_i) starts_flushed : assert (idle_o && clean_o);
  end
endmodule
