// Runs the circuit of any rule: gate by gate, where it has no machine code.
// Part of instruction_set.cpp.

/// Stands where a Life circuit would, for rules whose circuit is made at run time.
struct AnyRule {};

/// Interprets each gate for several strips at once, to spread the cost of choosing the operation.
template <class V>
class Interpreter {
 public:
  static constexpr std::size_t strips = 8;

  void load(const std::array<const V*, 3>& rows, std::size_t strip) {
    for (int input = 0; input < 3 * strip_row_inputs; ++input) {
      slots_[input][strip] = rows[input / strip_row_inputs][input % strip_row_inputs];
    }
  }

  void run(const Program& program, std::size_t count) {
    for (const Program::Step& step : program.steps()) {
      const V* HWY_RESTRICT a = slots_[step.first];
      const V* HWY_RESTRICT b = slots_[step.second];
      V* HWY_RESTRICT result = slots_[step.result];
      switch (step.kind) {
        case GateKind::both:
          for (std::size_t i = 0; i < count; ++i) result[i] = a[i] & b[i];
          break;
        case GateKind::either:
          for (std::size_t i = 0; i < count; ++i) result[i] = a[i] | b[i];
          break;
        case GateKind::differ:
          for (std::size_t i = 0; i < count; ++i) result[i] = a[i] ^ b[i];
          break;
        case GateKind::first_only:
          for (std::size_t i = 0; i < count; ++i) result[i] = but_not(a[i], b[i]);
          break;
      }
    }
  }

  void store(const Program& program, std::size_t strip, V* out) const {
    for (const int slot : program.output_slots()) *out++ = slots_[slot][strip];
  }

 private:
  V slots_[Program::most_slots][strips];  // NOLINT(*-avoid-c-arrays): keeps vector attributes.
};

/// As StripFunction, with `step` in vectors.
template <class V>
HWY_NOINLINE void interpret(const Program& program, std::array<const V*, 3> rows, V* out,
                            std::size_t count, std::size_t step) {
  constexpr std::size_t full = Interpreter<V>::strips;
  Interpreter<V> interpreter;
  for (std::size_t done = 0; done < count; done += full) {
    const std::size_t strips = std::min(full, count - done);
    for (std::size_t strip = 0; strip < strips; ++strip) {
      interpreter.load(rows, strip);
      for (const V*& row : rows) row += step;
    }
    if (strips == full) {
      interpreter.run(program, full);  // A constant count unrolls.
    } else {
      interpreter.run(program, strips);
    }
    for (std::size_t strip = 0; strip < strips; ++strip) {
      interpreter.store(program, strip, out + (done + strip) * strip_outputs);
    }
  }
}

template <class V>
HWY_INLINE void run_strips(const Program& program, const std::array<const V*, 3>& rows, V* out,
                           std::size_t count, std::size_t step) {
  if (const StripFunction code = program.machine_code(0)) {
    code(rows[0], rows[1], rows[2], out, count, step * sizeof(V));
  } else {
    interpret<V>(program, rows, out, count, step);
  }
}
