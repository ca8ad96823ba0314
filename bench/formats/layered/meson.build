benchmarks += {
  'fidelity': {'sources': files('fidelity.c') + likeness_sources},
}
