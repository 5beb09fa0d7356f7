// The types that units exchange, sized by the shape.
//
// Wide data travels beside these structs, in arrays of vector_t, rather than inside them: the
// simulator then moves only the vectors that are in use.
package quintet_pkg;
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;

  // Bits for an index below `count`; at least one, so that a type exists even for one of a kind.
  function automatic int index_bits(int count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  localparam int Passes = WaveSize / Lanes;
  localparam int ReadPorts = Passes < 4 ? Passes : 4;  // Of each register bank, for each pass.
  localparam int WritePorts = ReadPorts - 1;  // Loads get the remaining turn.
  localparam int SimdRows = RegisterBytes / (Simds * WaveSize * Banks * 4);
  localparam int AluLatency = 6;  // From operands to result, for every operation.
  localparam int MemPorts = SinglePort != 0 ? 1 : MemChannels;

  typedef logic [31:0] word_t;
  typedef logic [Lanes-1:0][31:0] vector_t;  // A word for each lane: one pass of a register.
  typedef logic [Lanes-1:0] lane_mask_t;
  typedef logic [WaveSize-1:0] mask_t;  // Work-item i runs on lane i % Lanes, in pass i / Lanes.
  typedef logic [index_bits(Passes)-1:0] pass_t;
  typedef logic [index_bits(MaxWaves)-1:0] wave_t;  // Its SIMD is wave % Simds.
  typedef logic [index_bits(SimdRows)-1:0] row_t;
  typedef logic [1:0] bank_t;
  typedef logic [17:0] pc_t;
  typedef logic [9:0] item_t;  // A work-item's index in its group.
  typedef logic [47:0] count_t;

  // Arrays that cross ports are packed, because Verilator copies any other array in every cycle.
  typedef vector_t [Passes-1:0] register_t;  // A word for each work-item.
  typedef register_t [MaxWidth-1:0] registers_t;

  // What the driver said of the launch, with its first register lowest. Constant while it runs.
  typedef struct packed {
    word_t [2:0] global_offset;
    word_t [2:0] local_size;
    word_t [2:0] groups;
    word_t       buffer_count;
    word_t       scratch_bytes;
    word_t       scratch_address;
    word_t       lds_bytes;
    word_t       register_rows;
    word_t       code_bundles;
    word_t       code_address;
  } launch_t;

  // A write to the argument file or to the table of buffers, broadcast to every compute unit.
  typedef struct packed {
    logic       argument;
    logic       buffer;
    logic [8:0] index;
    word_t      value;
  } table_write_t;

  // An entry for the fault log. FaultNone stands for no entry.
  typedef struct packed {
    word_t       address;
    word_t       group;
    fault_info_t info;
  } fault_t;

  // Whom to answer, and where the answer goes.
  typedef struct packed {
    wave_t                 wave;
    pc_t                   pc;
    logic [Banks-1:0]      writes;      // The banks that get a value.
    row_t [Banks-1:0]      rows;        // Where each of them keeps it.
    logic [Banks-1:0][1:0] bank_words;  // Which of a work-item's words each of them gets.
  } reply_t;

  // A wavefront's memory operation. Its mask, addresses and values travel beside it.
  typedef struct packed {
    memory_op_e op;
    space_e     space;
    logic [1:0] last;        // Words for each work-item, less one.
    reply_t     reply;
    word_t      group;       // These two name the culprit of a fault.
    item_t      first_item;
    word_t      lds_base;    // Where the group's share of the LDS starts, in bytes.
  } access_t;

  // The index of the lowest set bit.
  function automatic logic [5:0] lowest(logic [63:0] bits);
    logic [63:0] one_hot = bits & -bits;
    return {
      |(one_hot & {1{64'hffff_ffff_0000_0000}}),
      |(one_hot & {2{32'hffff_0000}}),
      |(one_hot & {4{16'hff00}}),
      |(one_hot & {8{8'hf0}}),
      |(one_hot & {16{4'hc}}),
      |(one_hot & {32{2'b10}})
    };
  endfunction

  // Whether a < b, from the top bits of a, b and a - b.
  function automatic logic is_less(logic is_signed, logic a_top, logic b_top, logic difference_top);
    return a_top == b_top ? difference_top : is_signed ? a_top : b_top;
  endfunction

  // The value that an atomic operation leaves in memory. Its one adder also compares.
  function automatic word_t atomic_result(memory_op_e op, word_t old, word_t a, word_t b);
    logic subtract = op != MemAtomicAdd;
    logic is_signed = op inside {MemAtomicMinI, MemAtomicMaxI};
    word_t sum = old + (a ^ {32{subtract}}) + word_t'(subtract);
    logic less = is_less(is_signed, old[31], a[31], sum[31]);
    logic stays = op inside {MemAtomicMinI, MemAtomicMinU} && less ||
        op inside {MemAtomicMaxI, MemAtomicMaxU} && !less || op == MemAtomicCmpxchg && old != b;
    case (op)
      MemAtomicAdd, MemAtomicSub: return sum;
      MemAtomicAnd: return old & a;
      MemAtomicOr: return old | a;
      MemAtomicXor: return old ^ a;
      default: return stays ? old : a;
    endcase
  endfunction

  // What a store makes of its element: repeated to fill a word, it is in place at any offset.
  function automatic word_t stored_value(memory_op_e op, word_t value);
    int bytes = memory_op_bytes(op);
    return bytes == 4 ? value : bytes == 2 ? {2{value[15:0]}} : {4{value[7:0]}};
  endfunction

  // What a load makes of the word that holds its element, which starts at byte `offset`.
  function automatic word_t loaded_value(memory_op_e op, word_t word, logic [1:0] offset);
    logic [15:0] low = 16'(word >> {offset, 3'b0});
    case (op)
      MemLoadU8: return {24'b0, low[7:0]};
      MemLoadI8: return {{24{low[7]}}, low[7:0]};
      MemLoadU16: return {16'b0, low};
      MemLoadI16: return {{16{low[15]}}, low};
      default: return word;
    endcase
  endfunction
endpackage
