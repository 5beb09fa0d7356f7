// Decodes a bundle on its way into the instruction cache, so that a loop pays for it only once.
//
// It books the bundle's turns at the register banks, looks its arguments up, and marks it illegal
// if it breaks a rule of the ISA or reaches past the launch's registers. Takes two cycles: the
// first finds out which fields are in use, and the second books and checks them side by side.
module decoder
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic         clk_i,
    input  logic         rst_ni,
    // From the control port
    input  logic [6:0]   register_rows_i,
    // verilator lint_off UNUSEDSIGNAL
    input  table_write_t table_write_i,
    // verilator lint_on UNUSEDSIGNAL
    // From memory
    input  logic         valid_i,
    input  pc_t          pc_i,
    input  bundle_t      bundle_i,
    // To the cache
    output logic         valid_o,
    output pc_t          pc_o,
    output decoded_t     decoded_o
);
  localparam int ArgumentBits = $clog2(ArgumentWords);
  localparam int SharingSlots = Slots < MaxSlots ? 2 : 0;  // That a transcendental leaves empty.
  localparam int Destinations = Slots + MaxWidth;

  typedef struct packed {
    logic       valid;
    logic [5:0] row;
    bank_t      bank;
  } destination_t;

  // The first cycle. These look only at the fields of a slot that say what it uses.
  // verilator lint_off UNUSEDSIGNAL
  function automatic decoded_t with_alu(decoded_t d, int slot);
    alu_op_e op = d.bundle.alu[slot].op;
    logic shared = alu_op_unit(d.bundle.alu[Slots-1].op) == UnitTranscendental;
    if (op == AluNop) return d;
    d.illegal |= slot >= Slots || int'(op) >= AluOpCount;
    if (slot < Slots - 1) begin
      d.illegal |= alu_op_unit(op) == UnitTranscendental;
      d.illegal |= shared && slot >= Slots - 1 - SharingSlots;
    end
    d.alu_ops += 3'd1;
    if (slot < Slots) d.used[3*slot+:3] = ~(3'b111 << alu_op_sources(op));
    return d;
  endfunction

  function automatic logic [MaxWidth-1:0] words_of(memory_slot_t memory);
    return ~(4'b1110 << memory.last);
  endfunction

  // The `data` fields that are destinations.
  function automatic logic [MaxWidth-1:0] loaded_by(memory_slot_t memory);
    memory_kind_e kind = memory_op_kind(memory.op);
    return kind == KindLoad ? words_of(memory) : 4'(kind == KindAtomic);
  endfunction

  function automatic decoded_t with_memory(decoded_t d);
    memory_slot_t memory = d.bundle.memory;
    memory_kind_e kind = memory_op_kind(memory.op);
    if (memory.op == MemNop) return d;
    d.illegal |= kind == KindNone || (memory.base != '0 && !memory.base[2]);
    d.illegal |= memory.last != '0 && !(memory.op inside {MemLoad, MemStore});
    d.illegal |= kind == KindAtomic && memory.space == SpacePrivate;
    d.uses_lds = memory.space == SpaceLocal && kind != KindFence;
    d.uses_memory = !d.uses_lds;
    d.has_reply = kind != KindStore;
    if (kind == KindStore) d.stored = words_of(memory);
    if (kind == KindAtomic) d.stored = memory.op == MemAtomicCmpxchg ? 4'b0110 : 4'b0010;
    d.used[FirstData+:MaxWidth+1] = {1'b1, d.stored};  // And the address.
    return d;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  logic valid_q;
  pc_t pc_q;
  decoded_t sorted_q;
  logic [MaxWidth-1:0] loaded_q;

  always_ff @(posedge clk_i) begin : find_uses
    valid_q <= rst_ni && valid_i;
    if (valid_i) begin
      automatic decoded_t d = '0;
      d.bundle  = bundle_i;
      d.illegal = int'(bundle_i.control.op) >= ControlOpCount;
      d.used[ConditionSource] = bundle_i.control.op inside {CtlBranchNz, CtlBranchZ};
      for (int slot = 0; slot < MaxSlots; slot++) d = with_alu(d, slot);
      pc_q <= pc_i;
      sorted_q <= with_memory(d);
      loaded_q <= loaded_by(bundle_i.memory);
    end
  end

  // Arguments are written only between launches.
  (* no_rw_check *) word_t arguments[ArgumentWords];
  word_t [BundleConstants-1:0] argument_q;

  always_ff @(posedge clk_i) begin : argument_file
    if (table_write_i.argument) arguments[table_write_i.index] <= table_write_i.value;
    if (valid_i) begin
      for (int i = 0; i < BundleConstants; i++)
        argument_q[i] <= arguments[bundle_i.constants[i].value[ArgumentBits-1:0]];
    end
  end

  // The second cycle.
  function automatic logic beyond_launch(logic [5:0] row);
    return {1'b0, row} >= register_rows_i;
  endfunction

  // A source names its read port, so only a clash has to be looked for: a bit of the row that is
  // one for some who share the port, and zero for others.
  function automatic decoded_t with_reads(decoded_t d);
    source_t [Operands-1:0] sources;
    logic [Operands-1:0] broken = '0;
    for (int i = 0; i < Operands; i++) sources[i] = source_at(d.bundle, i);
    for (int turn = 0; turn < ReadPorts * Banks; turn++) begin
      logic [5:0] ones = '0, zeros = '0;
      for (int i = 0; i < Operands; i++) begin
        logic here = d.used[i] && sources[i].is_register &&
            {sources[i].port, sources[i].index[1:0]} == 4'(turn);
        ones |= sources[i].index[7:2] & {6{here}};
        zeros |= ~sources[i].index[7:2] & {6{here}};
      end
      d.reads[turn/Banks][turn%Banks] = '{valid: ones[0] || zeros[0], row: 7'(ones)};
      d.illegal |= (ones & zeros) != '0 || (ones[0] || zeros[0]) && beyond_launch(ones);
    end
    for (int i = 0; i < Operands; i++) begin
      source_t source = sources[i];
      if (source.is_register) broken[i] = int'(source.port) >= ReadPorts;
      else broken[i] = source.port == '0 && int'(source.index) >= SpecialCount;
      d.scalars[i] = d.used[i] && !source.is_register;
      d.uses_ids |= d.used[i] && source inside {[11'(SpecialLocalX) : 11'(SpecialLocalZ)]};
      d.uses_second_half |= d.used[i] && in_second_half(source);
    end
    d.illegal |= (d.used & broken) != '0;
    return d;
  endfunction

  // The results of the slots, then the loaded words.
  function automatic destination_t [Destinations-1:0] destinations_in_use();
    destination_t [Destinations-1:0] to;
    for (int s = 0; s < Slots; s++)
      to[s] = {sorted_q.bundle.alu[s].op != AluNop, sorted_q.bundle.alu[s].destination};
    for (int i = 0; i < MaxWidth; i++)
      to[Slots+i] = {loaded_q[i], sorted_q.bundle.memory.data[i].index};
    return to;
  endfunction

  // A result takes the write port after those of the earlier slots that share its bank. The loaded
  // words have one port of their own in each bank.
  function automatic decoded_t with_writes(decoded_t d);
    destination_t [Destinations-1:0] to = destinations_in_use();
    for (int i = 0; i < Destinations; i++) begin
      logic [2:0] port = '0;
      if (to[i].valid) d.illegal |= beyond_launch(to[i].row);
      for (int earlier = 0; earlier < i; earlier++) begin
        d.illegal |= to[i].valid && to[earlier] == to[i];
        if (earlier >= Slots || i < Slots)
          port += 3'(to[earlier].valid && to[earlier].bank == to[i].bank);
      end
      if (i >= Slots) begin
        d.illegal |= to[i].valid && (port != '0 || !d.bundle.memory.data[i-Slots].is_register);
      end else begin
        d.illegal |= to[i].valid && int'(port) >= WritePorts;
        for (int turn = 0; turn < WritePorts * Banks; turn++) begin
          logic here = to[i].valid && {port, to[i].bank} == 5'(turn);
          d.writes[turn/Banks][turn%Banks] |= {2'b10, to[i].row} & {8{here}};
          d.write_slots[turn/Banks][turn%Banks] |= 4'(i) & {4{here}};
        end
      end
    end
    return d;
  endfunction

  always_ff @(posedge clk_i) begin : book
    valid_o <= rst_ni && valid_q;
    if (valid_q) begin
      automatic decoded_t d = with_writes(with_reads(sorted_q));
      for (int i = 0; i < BundleConstants; i++) begin
        automatic constant_t constant = d.bundle.constants[i];
        d.illegal |= constant.is_argument && constant.value >= ArgumentWords;
        d.constants[i] = constant.is_argument ? argument_q[i] : constant.value;
      end
      d.displacement = 32'($signed(d.bundle.memory.offset));
      if (d.bundle.memory.base[2]) d.displacement += d.constants[d.bundle.memory.base[1:0]];
      pc_o <= pc_q;
      decoded_o <= d;
    end
  end
endmodule
