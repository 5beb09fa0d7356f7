// Stops the elaboration of a shape that cannot work, naming the rule that it breaks.
module shape_rules
  import quintet_config_pkg::*;
  import quintet_isa_pkg::*;
  import quintet_pkg::*;
();
  function automatic bit power_of_two(int value, int least, int most);
    return value >= least && value <= most && (value & (value - 1)) == 0;
  endfunction

  if (Cus < 1 || Cus > 32) begin : bad_cus
    $error("Cus must be from 1 to 32");
  end
  if (!power_of_two(WaveSize, 4, 64)) begin : bad_wave_size
    $error("WaveSize must be a power of two from 4 to 64");
  end
  if (!power_of_two(Lanes, WaveSize / 16, WaveSize / 2)) begin : bad_lanes
    $error("Lanes must divide a wavefront into 2, 4, 8 or 16 passes");
  end
  if (!power_of_two(Simds, 1, ReadPorts)) begin : bad_simds
    $error("Simds must be 1, 2 or 4, and no more than the passes: SIMDs take turns to issue");
  end
  if (Slots < 1 || Slots > MaxSlots) begin : bad_slots
    $error("Slots must be from 1 to 5");
  end
  if (MaxWaves < Simds || MaxWaves > 64 || MaxWaves % Simds != 0) begin : bad_max_waves
    $error("MaxWaves must be a multiple of Simds, up to 64");
  end
  if (MaxGroups < 1 || MaxGroups > 32) begin : bad_max_groups
    $error("MaxGroups must be from 1 to 32");
  end
  if (MaxGroupSize < 1 || MaxGroupSize > 1024 || MaxGroupSize > MaxWaves * WaveSize)
  begin : bad_max_group_size
    $error("MaxGroupSize must be at most 1024, and fit in MaxWaves wavefronts");
  end
  if (SimdRows < 1) begin : bad_register_bytes
    $error("RegisterBytes must hold a register for a wavefront on each SIMD");
  end
  if (!power_of_two(LdsBanks, 2, 64)) begin : bad_lds_banks
    $error("LdsBanks must be a power of two from 2 to 64");
  end
  if (!power_of_two(LdsBytes, 8 * LdsBanks, 1 << 17)) begin : bad_lds_bytes
    $error("LdsBytes must be a power of two, from two words a bank up to 128 KB");
  end
  if (!power_of_two(IcacheBundles, 32, 1 << 16)) begin : bad_icache_bundles
    $error("IcacheBundles must be a power of two from 32 to 65536");
  end
  if (Scheduler < 0 || Scheduler >= SchedulerCount) begin : bad_scheduler
    $error("Scheduler must name a policy");
  end
endmodule
