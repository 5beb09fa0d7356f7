// Walks the NDRange, x fastest, and hands each work-group to a compute unit that has room for it.
//
// First it measures a group, then it counts how many such groups fit in a compute unit's wavefront
// slots, registers and LDS. The compute units take turns, so groups spread evenly.
module dispatcher
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
  import unit_pkg::*;
(
    input  logic           clk_i,
    input  logic           rst_ni,
    // From the control unit
    // verilator lint_off UNUSEDSIGNAL
    input  launch_t        launch_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic           start_i,
    input  logic           abort_i,
    output logic           idle_o,         // Low from the cycle after start_i until all are placed.
    output fault_t         fault_o,
    // To every compute unit
    output id_write_t      id_write_o,
    output vector_t        id_lanes_o,
    output layout_t        layout_o,
    input  logic [Cus-1:0] group_ready_i,
    output logic [Cus-1:0] group_valid_o,  // For one cycle, to one that was ready in the last.
    output group_t         group_o
);
  typedef enum logic [1:0] {
    Idle,
    Measuring,
    Fitting,
    Placing
  } state_e;

  state_e state_q;
  logic measured, too_large;
  logic [7:0] waves, resident_q;
  mask_t last_items;

  id_walker walker (
      .clk_i,
      .rst_ni,
      .start_i,
      .local_size_i(launch_i.local_size),
      .write_o     (id_write_o),
      .lanes_o     (id_lanes_o),
      .done_o      (measured),
      .too_large_o (too_large),
      .waves_o     (waves),
      .last_items_o(last_items)
  );

  assign layout_o = '{
          resident_groups: resident_q,
          lds_bytes: (launch_i.lds_bytes[17:0] + 18'd3) & ~18'd3,
          rows: launch_i.register_rows[6:0],
          waves: waves,
          last_items: last_items
      };

  // What one more resident group would bring the totals to.
  logic [9:0] total_waves_q;
  logic [16:0] total_rows_q;  // Of the fullest SIMD.
  logic [19:0] total_lds_q;

  always_ff @(posedge clk_i) begin : add_a_group
    if (measured || state_q == Fitting) begin
      automatic logic [9:0] total_waves = (measured ? '0 : total_waves_q) + 10'(waves);
      total_waves_q <= total_waves;
      total_rows_q <= 17'((int'(total_waves) + Simds - 1) / Simds * int'(layout_o.rows));
      total_lds_q <= (measured ? '0 : total_lds_q) + 20'(layout_o.lds_bytes);
    end
  end

  function automatic logic one_more_fits();
    return int'(resident_q) < MaxGroups && int'(total_waves_q) <= MaxWaves
        && int'(total_rows_q) <= SimdRows && int'(total_lds_q) <= LdsBytes;
  endfunction

  function automatic logic is_sane();
    return !too_large && launch_i.register_rows <= MaxRows && launch_i.lds_bytes <= LdsBytes
        && launch_i.groups[0] != '0 && launch_i.groups[1] != '0 && launch_i.groups[2] != '0;
  endfunction

  logic place;
  logic [index_bits(Cus)-1:0] chosen;
  assign place = state_q == Placing && group_ready_i != '0 && group_valid_o == '0 && !abort_i;

  round_robin #(
      .Count(Cus)
  ) turns (
      .clk_i,
      .rst_ni   (rst_ni && !start_i),
      .request_i(group_ready_i),
      .choice_o (chosen),
      .served_i (place)
  );

  always_ff @(posedge clk_i) begin
    fault_o.info.kind <= FaultNone;
    group_valid_o <= place ? Cus'(1) << chosen : '0;

    case (state_q)
      Idle: if (start_i) state_q <= Measuring;

      Measuring:
      if (measured) begin
        state_q <= Fitting;
        resident_q <= '0;
        group_o <= '{origin: launch_i.global_offset, id: '0, number: '0};
      end

      Fitting:
      if (is_sane() && one_more_fits()) begin
        resident_q <= resident_q + 1'b1;
      end else if (resident_q == '0) begin
        state_q <= Idle;
        fault_o <= fault_at(FaultBadLaunch, '0, '0, '0);
      end else state_q <= Placing;

      Placing:
      if (group_valid_o != '0) begin
        automatic logic carry = 1'b1;
        for (int d = 0; d < 3; d++) begin
          if (carry) begin
            carry = group_o.id[d] + 1 == launch_i.groups[d];
            group_o.id[d] <= carry ? '0 : group_o.id[d] + 1;
            group_o.origin[d] <=
                carry ? launch_i.global_offset[d] : group_o.origin[d] + launch_i.local_size[d];
          end
        end
        group_o.number <= group_o.number + 1;
        if (carry) state_q <= Idle;
      end else if (abort_i) state_q <= Idle;
    endcase

    if (!rst_ni) begin
      state_q <= Idle;
      resident_q <= '0;
      group_valid_o <= '0;
      fault_o.info.kind <= FaultNone;
    end
  end

  assign idle_o = state_q == Idle;

  always_ff @(posedge clk_i) begin
    if (rst_ni && start_i) starts_when_idle : assert (idle_o);
    if (rst_ni && measured) measures_when_asked : assert (state_q == Measuring);
  end
endmodule
