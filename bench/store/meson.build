benchmarks += {
  'budget': {'sources': files('budget.c')},
  'soak': {'sources': files('soak.c') + chance_sources},
  'store': {'sources': files('store.c')},
}
