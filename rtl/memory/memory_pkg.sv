// The types of the path to device memory, from a compute unit's coalescer to the AXI masters.
package memory_pkg;
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;

  localparam int LineWords = LineBytes / 4;
  localparam int Ways = 4;  // Of each cache.
  localparam int L1Sets = L1Bytes / LineBytes / Ways;
  localparam int L2Sets = L2Bytes / LineBytes / Ways;

  typedef logic [LineWords-1:0][31:0] line_t;
  typedef logic [LineWords-1:0][3:0] strobe_t;  // A bit for each byte of a line.
  typedef logic [25:0] line_address_t;  // A byte address over LineBytes.
  typedef logic [1:0] way_t;
  typedef logic [index_bits(Cus)-1:0] cu_index_t;
  typedef logic [index_bits(MemChannels)-1:0] channel_t;
  typedef logic [index_bits(LinesInFlight)-1:0] ticket_t;

  // ---- Inside a compute unit ----

  // Each pass of a memory operation is cut into beats of Lanes elements, an element being one word
  // of one work-item. In a beat, 2**spread words of an item lie side by side, as in memory:
  //
  //   spread 0, part 0:  a0 b0 c0 d0        spread 2, part 0:  a0 a1 a2 a3
  //             part 1:  a1 b1 c1 d1                  part 1:  b0 b1 b2 b3
  //
  // If all lanes load from one address, as from a table of constants, part 0 is the only beat.
  typedef struct packed {
    memory_op_e op;
    space_e     space;
    logic [1:0] spread;
    pass_t      pass;
    logic [1:0] part;
    logic       shared;  // The first lane's words serve the whole pass.
    logic       closes;  // Nothing more of the operation follows.
  } beat_t;

  // The lane of the work-item that an element of a beat belongs to.
  function automatic int lane_of(int spread, int part, int element);
    return spread == 0 ? element : (part * Lanes + element) >> spread;
  endfunction

  // Which of its work-item's words an element of a beat is.
  function automatic int word_of(int spread, int part, int element);
    return spread == 0 ? part : (part * Lanes + element) & ((1 << spread) - 1);
  endfunction

  function automatic int first_lane(lane_mask_t elements);
    return int'(lowest(64'(elements))) % Lanes;
  endfunction

  // Whom a fault would name.
  typedef struct packed {
    word_t group;
    pc_t   pc;
    item_t first_item;
  } origin_t;

  // The elements of a beat that lie in one line.
  typedef struct packed {
    beat_t      beat;
    lane_mask_t members;
    lane_mask_t allowed;  // The members with no fault so far.
  } bunch_t;

  // What becomes of a bunch of a load, once all before it are done.
  typedef struct packed {
    bunch_t                        bunch;
    logic                          missed;   // Its line comes from L2, and not from the slot.
    logic [index_bits(L1Sets)+1:0] slot;     // Set and way.
    logic                          fills;    // The line is to stay in the slot.
  } step_t;

  // ---- Between compute units and channels ----

  // A request for a line. It comes back with the line, unless it is a store.
  typedef struct packed {
    cu_index_t  cu;
    ticket_t    ticket;  // Its place in the compute unit's reorder buffer.
    logic       fetch;   // It is for the instruction cache.
    logic       whole;   // A store of every byte of the line.
    memory_op_e op;      // MemLoad, MemStore or an atomic operation.
    word_t      address;
  } message_t;

  // What a store writes. An atomic operation has a in word 0 and b in word 1.
  typedef struct packed {
    strobe_t strobe;
    line_t   line;
  } payload_t;

  // The links of all compute units. Verilator copies an array at a port unless both sides name it.
  typedef message_t cu_messages_t[Cus];
  typedef payload_t cu_payloads_t[Cus];
  typedef line_t cu_lines_t[Cus];

  function automatic channel_t channel_of(word_t address);
    return channel_t'(address / InterleaveBytes % MemChannels);
  endfunction

  // ---- Inside a channel ----

  // What the data side of L2 must do for a request, in this order.
  typedef struct packed {
    logic                          evicts;  // Write the slot back to the address `victim`.
    logic                          claims;  // The slot changes hands: none of its bytes is written.
    logic                          fills;   // Take the unwritten bytes from DRAM's next answer.
    logic [index_bits(L2Sets)+1:0] slot;    // Set and way.
    line_address_t                 victim;
    message_t                      message; // Its op is MemNop during a flush.
  } order_t;

  typedef struct packed {
    line_address_t address;
    payload_t      payload;
  } write_back_t;

  localparam int Sharers = MemChannels / MemPorts;  // The channels behind each AXI master.
  typedef logic [index_bits(Sharers)-1:0] sharer_t;
  typedef line_address_t port_reads_t[Sharers];
  typedef write_back_t port_writes_t[Sharers];

  typedef struct packed {
    sharer_t       sharer;
    line_address_t address;
  } transaction_t;

  localparam logic [1:0] AxiOkay = 2'b00;
  localparam logic [1:0] AxiIncrement = 2'b01;
  // Modifiable but not bufferable: only the memory itself may acknowledge a write.
  localparam logic [3:0] AxiNormalMemory = 4'b0010;

  // ---- Shared by both caches ----

  // A line's set. Folding in the upper bits spreads the rows of a matrix over the sets.
  function automatic word_t set_of(word_t line, int sets);
    return (line ^ line / sets ^ line / sets / sets) % sets;
  endfunction

  // The bits of the bytes that a word's strobes name.
  function automatic word_t byte_bits(logic [3:0] strobe);
    return {{8{strobe[3]}}, {8{strobe[2]}}, {8{strobe[1]}}, {8{strobe[0]}}};
  endfunction

  // `older`, with some bits taken from `newer`.
  function automatic word_t overlay(word_t older, word_t newer, word_t bits);
    return older & ~bits | newer & bits;
  endfunction
endpackage
