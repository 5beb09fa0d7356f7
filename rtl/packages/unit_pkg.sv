// The types and the timetable inside a compute unit.
//
// A bundle enters its SIMD one pass a cycle, and each pass then moves one stage a cycle:
//
//   stage   0   1   2   3   4    5       6 ... 11    12      13  14  15
//           read the banks       select  execute     result  write the banks
//                           ^ gather the ports
//
// With fewer than four passes there are fewer read and write stages.
package unit_pkg;
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;

  localparam int GatherStage = ReadPorts;
  localparam int SelectStage = GatherStage + 1;
  localparam int ExecuteStage = SelectStage + 1;
  localparam int ResultStage = ExecuteStage + AluLatency;

  // A wavefront's bundles are at least this far apart, which brings the results of one out of the
  // ALUs just as the next needs them.
  localparam int IssueInterval = AluLatency + 2;
  localparam int IssueStages = 3;  // From the scheduler's turn to stage 0.
  localparam int QueueDepth = 8 * Simds;  // Of each of the two request queues.

  typedef logic [MaxWaves-1:0] waves_t;  // A set of wavefronts.
  typedef logic [index_bits(MaxGroups)-1:0] slot_t;  // Where a resident work-group is kept.
  typedef logic [index_bits(ReadPorts)-1:0] column_t;
  typedef logic [index_bits(Slots)-1:0] alu_t;  // One of a SIMD's ALU slots.

  typedef vector_t slot_vectors_t[Slots];  // Packed, it would be joined up anew in every cycle.
  typedef vector_t [3:0] quad_t;  // By bank, or by word of a memory operation.
  typedef vector_t [Banks-1:0][ReadPorts-1:0] bank_ports_t;
  typedef vector_t [ReadPorts-1:0] columns_t;
  typedef columns_t [Banks-1:0] bank_columns_t;
  typedef columns_t [Banks-1:0][ReadPorts-2:0] waiting_t;  // By bank, and every port but the last.

  // `old`, with some lanes from `fresh`. Where `old` is the word of a RAM that is being written,
  // synthesis turns this into write enables.
  function automatic vector_t merged(vector_t old, vector_t fresh, lane_mask_t lanes);
    vector_t mixed;
    for (int l = 0; l < Lanes; l++) mixed[l] = lanes[l] ? fresh[l] : old[l];
    return mixed;
  endfunction

  // A bundle's sources are numbered: each slot's a, b and c, then these.
  localparam int FirstData = 3 * Slots;
  localparam int AddressSource = FirstData + MaxWidth;
  localparam int ConditionSource = AddressSource + 1;
  localparam int Operands = ConditionSource + 1;

  // verilator lint_off UNUSEDSIGNAL
  function automatic source_t source_at(bundle_t bundle, int i);
    if (i < FirstData) return bundle.alu[i/3].sources[i%3];
    if (i < AddressSource) return bundle.memory.data[i-FirstData];
    return i == AddressSource ? bundle.memory.address : bundle.control.condition;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // The specials that all lanes share fall into two halves; see scalar_sources.
  localparam int HalfWords = (SpecialCount - int'(SpecialConstant0)) / 2;

  function automatic logic in_second_half(source_t source);
    return source inside {[11'(SpecialConstant0) + 11'(HalfWords) : 11'(SpecialCount - 1)]};
  endfunction

  function automatic wave_t first_wave(waves_t waves);
    return wave_t'(lowest(64'(waves)));
  endfunction

  // The first of `waves` after `last`, going round.
  function automatic wave_t next_wave(waves_t waves, wave_t last);
    waves_t later = waves & (~waves_t'(1) << last);
    return first_wave(later != '0 ? later : waves);
  endfunction

  function automatic waves_t just(logic valid, wave_t wave);
    return waves_t'(valid) << wave;
  endfunction

  // A wavefront, or none.
  typedef struct packed {
    logic  valid;
    wave_t wave;
  } pick_t;

  // A work-group's place in the NDRange.
  typedef struct packed {
    word_t [2:0] origin;  // The global ID of its first work-item.
    word_t [2:0] id;
    word_t       number;  // Counted with x fastest.
  } group_t;

  typedef struct packed {
    word_t  lds_base;
    waves_t members;
    group_t place;
  } resident_group_t;
  typedef resident_group_t resident_groups_t[MaxGroups];

  // What a work-group of this launch takes, and how many such groups fit in a compute unit.
  typedef struct packed {
    logic [7:0]  resident_groups;
    logic [17:0] lds_bytes;   // In whole words.
    logic [6:0]  rows;        // For each wavefront.
    logic [7:0]  waves;
    mask_t       last_items;  // Of the last wavefront; the others are full.
  } layout_t;

  // A wavefront that is being started.
  typedef struct packed {
    logic  valid;
    wave_t wave;
    slot_t slot;
    row_t  base_row;
    item_t first_item;
    mask_t items;
  } wave_start_t;

  // A row of the table of local IDs. Its lanes travel beside it, each as {z, y, x} of 10 bits.
  localparam int IdRows = (MaxGroupSize + WaveSize - 1) / WaveSize * Passes;
  typedef struct packed {
    logic                          valid;
    logic [index_bits(IdRows)-1:0] row;
  } id_write_t;

  // One turn at a register bank.
  typedef struct packed {
    logic       valid;
    logic [6:0] row;  // Of the work-item's own.
  } bank_use_t;

  // These go by port and bank.
  typedef bank_use_t [ReadPorts-1:0][Banks-1:0] read_uses_t;
  typedef bank_use_t [WritePorts-1:0][Banks-1:0] write_uses_t;
  typedef logic [WritePorts-1:0][Banks-1:0][3:0] write_slots_t;  // Whose result is written.

  // A bundle with everything worked out that does not depend on who runs it.
  typedef struct packed {
    logic                              illegal;
    logic                              uses_ids;
    logic                              uses_second_half;
    logic                              uses_lds;
    logic                              uses_memory;
    logic                              has_reply;
    logic [2:0]                        alu_ops;
    logic [MaxWidth-1:0]               stored;        // Which `data` fields are sources.
    logic [Operands-1:0]               used;
    logic [Operands-1:0]               scalars;       // Those of them that are not registers.
    write_slots_t                      write_slots;
    write_uses_t                       writes;
    read_uses_t                        reads;
    word_t                             displacement;  // The address's base plus its offset.
    word_t [BundleConstants-1:0]       constants;     // With arguments looked up.
    bundle_t                           bundle;
  } decoded_t;

  // How long ago the wavefront issued its previous bundle, and so where that one's results are.
  typedef enum logic [1:0] {
    InBanks,  // Long enough for them to be written.
    InAlus,   // IssueInterval cycles: they leave the ALUs just in time.
    InFlight  // One turn more: they have left the ALUs and not reached the banks.
  } results_e;

  // Who runs a bundle.
  typedef struct packed {
    results_e previous;
    logic     resolve;   // The branch unit decides where the wavefront goes next.
    wave_t    wave;
    row_t     base_row;
    item_t    first_item;
    pc_t      pc;
    mask_t    parked;
    mask_t    active;
    word_t    lds_base;
    group_t   group;
  } context_t;

  // The pass that is in a stage. Passes are counted whether or not they hold a bundle.
  typedef struct packed {
    logic  valid;
    pass_t pass;
  } token_t;

  function automatic logic is_first(token_t token);
    return token.valid && token.pass == '0;
  endfunction

  function automatic logic is_last(token_t token);
    return token.valid && token.pass == '1;
  endfunction

  function automatic lane_mask_t lanes_of(mask_t items, pass_t pass);
    return items[pass*Lanes+:Lanes];
  endfunction

  // What one port of the register file does in a cycle.
  typedef struct packed {
    row_t [Banks-1:0] rows;
    logic [Banks-1:0] banks;
  } read_turn_t;
  typedef read_turn_t read_turns_t[ReadPorts];

  typedef struct packed {
    lane_mask_t       lanes;
    row_t [Banks-1:0] rows;
    logic [Banks-1:0] banks;
  } write_turn_t;
  typedef write_turn_t write_turns_t[ReadPorts];

  function automatic read_turn_t turn_of(logic valid, bank_use_t [Banks-1:0] uses, row_t base);
    row_t [Banks-1:0] rows;
    logic [Banks-1:0] banks;
    for (int b = 0; b < Banks; b++) begin
      banks[b] = valid && uses[b].valid;
      rows[b]  = base + row_t'(uses[b].row);
    end
    return {rows, banks};
  endfunction

  // A wavefront's memory operation as its SIMD hands it over. Its passes follow one by one.
  typedef struct packed {
    logic                to_lds;
    logic [MaxWidth-1:0] stored;
    word_t               displacement;
    access_t             access;
    mask_t               active;
  } request_t;

  // Where a wavefront goes after a control operation. With no work-item left it has finished.
  typedef struct packed {
    logic  valid;
    wave_t wave;
    pc_t   pc;
    mask_t active;
    mask_t parked;
  } outcome_t;

  // What the `wave_*` registers show.
  typedef struct packed {
    wave_state_e state;
    pc_t         pc;
    word_t       group;
    item_t       first_item;
    mask_t       active;
    mask_t       live;
  } wave_status_t;

  // The resident wavefronts, by what they wait for. Each is in exactly one set.
  typedef struct packed {
    waves_t barrier;
    waves_t memory;
    waves_t lds;
    waves_t queue_room;
    waves_t fetch;
    waves_t branch;
    waves_t pipeline;
    waves_t ready;
  } wave_sets_t;

  // The state of whichever of `waves` is nearest to issuing.
  function automatic wave_state_e state_of(wave_sets_t sets, waves_t waves);
    if ((waves & sets.ready) != '0) return WaveReady;
    if ((waves & sets.pipeline) != '0) return WavePipeline;
    if ((waves & sets.branch) != '0) return WaveBranch;
    if ((waves & sets.fetch) != '0) return WaveFetch;
    if ((waves & sets.queue_room) != '0) return WaveQueue;
    if ((waves & sets.lds) != '0) return WaveLds;
    if ((waves & sets.memory) != '0) return WaveMemory;
    if ((waves & sets.barrier) != '0) return WaveBarrier;
    return WaveEmpty;
  endfunction

  function automatic waves_t waves_of_simd(int simd);
    return {(MaxWaves / Simds) {Simds'(1 << simd)}};
  endfunction

  function automatic fault_t fault_at(fault_kind_e kind, pc_t pc, word_t group, item_t item);
    return '{address: '0, group: group, info: '{kind: kind, item: item, pc: pc}};
  endfunction
endpackage
